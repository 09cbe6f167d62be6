package bench.storm;

import bench.common.RowReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

final class CallSpout extends BaseRichSpout {
  private static final long serialVersionUID = 1;

  /** Storm does some work around each call of nextTuple, which these calls share. */
  private static final int CALLS_PER_TURN = 100;

  private final String file;
  private transient RowReader calls;
  private transient SpoutOutputCollector out;
  private boolean ended;

  CallSpout(String file) {
    this.file = file;
  }

  @Override
  public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector out) {
    this.out = out;
    try {
      calls = RowReader.calls(Path.of(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void nextTuple() {
    for (int i = 0; i < CALLS_PER_TURN && !ended; i++) {
      if (calls.next()) {
        out.emit(new Values(calls.caller(), calls.number(), calls.time()));
      } else {
        out.emit(Main.END, List.of());
        ended = true;
      }
    }
  }

  @Override
  public void declareOutputFields(OutputFieldsDeclarer declarer) {
    declarer.declare(new Fields("idcaller", "duration", "timestamp"));
    declarer.declareStream(Main.END, new Fields());
  }
}
