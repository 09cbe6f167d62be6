package bench.storm;

import bench.common.RowWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;

final class FileBolt extends BaseRichBolt {
  /** Tells main, which shares the JVM with a local cluster's tasks, that all is written. */
  static final CountDownLatch CLOSED = new CountDownLatch(1);

  private static final long serialVersionUID = 1;

  private final String file;
  private transient RowWriter rows;

  FileBolt(String file) {
    this.file = file;
  }

  @Override
  public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector out) {
    try {
      rows = new RowWriter(Path.of(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void execute(Tuple row) {
    if (!row.getSourceStreamId().equals(Main.END)) {
      rows.write(row.getValues().toArray());
      return;
    }
    try {
      rows.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    CLOSED.countDown();
  }

  @Override
  public void declareOutputFields(OutputFieldsDeclarer declarer) {}
}
