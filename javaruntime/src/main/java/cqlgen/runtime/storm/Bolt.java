package cqlgen.runtime.storm;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.tuple.Tuple;

/** A bolt whose input is checked for losses, and whose output is anchored. */
abstract class Bolt extends Component implements IRichBolt {
  private static final long serialVersionUID = 1L;

  final ArrayList<Edge<?>> edgesIn = new ArrayList<>();

  transient OutputCollector collector;
  transient Channels channels;
  transient Outbox outbox;

  /** What the tuples being sent are anchored to. */
  transient Collection<Tuple> anchors;

  private transient Doorbell doorbell;

  Bolt(String id) {
    super(id);
  }

  abstract void open(TopologyContext context) throws IOException;

  abstract void onMessage(Channels.Channel channel, Envelope envelope, Tuple tuple)
      throws IOException;

  @Override
  public final void prepare(
      Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
    this.collector = collector;
    anchors = List.of();
    channels = new Channels(edgesIn, edge -> edge.senders(context));
    outbox =
        new Outbox(
            context, (task, stream, values) -> collector.emitDirect(task, stream, anchors, values));
    start(conf, context, collector, () -> open(context));
    doorbell = Doorbell.of(context, context.getThisTaskId());
    List<Integer> worker = context.getThisWorkerTasks();
    if (host instanceof LocalRun
        || edgesIn.stream().allMatch(edge -> worker.containsAll(edge.senders(context)))) {
      doorbell.answer();
    }
  }

  @Override
  public final void execute(Tuple tuple) {
    doorbell.taken();
    guarded(
        () -> {
          Envelope envelope = Envelope.of(tuple);
          onMessage(
              channels.check(tuple.getSourceStreamId(), tuple.getSourceTask(), envelope),
              envelope,
              tuple);
        });
  }

  @Override
  public void cleanup() {}
}
