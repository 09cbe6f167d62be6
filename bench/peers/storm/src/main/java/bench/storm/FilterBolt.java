package bench.storm;

import java.util.List;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

final class FilterBolt extends BaseRichBolt {
  private static final long serialVersionUID = 1;

  private transient OutputCollector out;

  @Override
  public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector out) {
    this.out = out;
  }

  @Override
  public void execute(Tuple call) {
    if (call.getSourceStreamId().equals(Main.END)) {
      out.emit(Main.END, List.of());
    } else if (call.getInteger(1) >= 540) {
      out.emit(new Values(call.getValue(0), call.getInteger(1) * 10 + 10, call.getValue(2)));
    }
  }

  @Override
  public void declareOutputFields(OutputFieldsDeclarer declarer) {
    declarer.declare(new Fields("idcaller", "cost", "timestamp"));
    declarer.declareStream(Main.END, new Fields());
  }
}
