package bench.storm;

import static bench.common.Job.HALF_DAY;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** Keeps two sums for each caller, where Storm's windowed bolts would keep a day of tuples. */
final class BillingBolt extends BaseRichBolt {
  private static final long serialVersionUID = 1;

  private static final class Account {
    long earlierHalf;
    long currentHalf;
    long latest;
  }

  private transient Map<String, Account> accounts;
  private transient OutputCollector out;
  private long windowEnd;

  @Override
  public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector out) {
    this.out = out;
    accounts = new HashMap<>();
  }

  @Override
  public void execute(Tuple call) {
    if (call.getSourceStreamId().equals(Main.END)) {
      closeWindow();
      closeWindow();
      out.emit(Main.END, List.of());
      return;
    }
    long time = call.getLong(2);
    if (time >= windowEnd) {
      closeWindow(); // Calls are dense, so no half day is skipped.
      windowEnd = (time / HALF_DAY + 1) * HALF_DAY;
    }
    Account account = accounts.computeIfAbsent(call.getString(0), caller -> new Account());
    account.currentHalf += call.getInteger(1) * 10 + 10;
    account.latest = time;
  }

  private void closeWindow() {
    accounts.forEach(
        (caller, account) -> {
          long bill = account.earlierHalf + account.currentHalf;
          if (bill > 0) {
            out.emit(new Values(caller, bill, account.latest));
          }
          account.earlierHalf = account.currentHalf;
          account.currentHalf = 0;
        });
  }

  @Override
  public void declareOutputFields(OutputFieldsDeclarer declarer) {
    declarer.declare(new Fields("idcaller", "bill", "latest"));
    declarer.declareStream(Main.END, new Fields());
  }
}
