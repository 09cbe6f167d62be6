package cqlgen.runtime.storm;

import com.codahale.metrics.Counter;
import cqlgen.runtime.recovery.Epoch;
import cqlgen.runtime.recovery.Orders;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.tuple.Tuple;

/** A bolt whose input is checked for losses, and which passes probes on. */
abstract class Bolt extends Component implements IRichBolt {
  private static final long serialVersionUID = 1L;

  final ArrayList<Edge<?>> edgesIn = new ArrayList<>();

  transient OutputCollector collector;
  transient Channels channels;
  transient Outbox outbox;

  /** What the tuples being sent are anchored to. */
  transient Collection<Tuple> anchors;

  transient TopologyContext context;

  private transient Doorbell doorbell;
  private transient long epoch;

  /** Whether a loss, or a restart of this task, has ended the epoch. */
  private transient boolean awaitsRollback;

  Bolt(String id) {
    super(id);
  }

  final Counter counter(String name) {
    return counter(Cargo.PACKING.nameOf(name, id), context);
  }

  /** Which of its component's tasks this is. */
  final int taskIndex() {
    return Cargo.PACKING.tasksOf(id, context).indexOf(context.getThisTaskId());
  }

  /** Prepares what lasts as long as the task. */
  abstract void open();

  /** Drops all state, and takes that with which an epoch starts. */
  abstract void begin(Epoch from);

  abstract void onMessage(Channels.Channel channel, Envelope envelope, Tuple tuple)
      throws IOException;

  @Override
  public final void prepare(
      Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
    this.collector = collector;
    this.context = context;
    start(
        conf,
        context,
        collector,
        () -> {
          open();
          if (board == null) {
            enter(Epoch.only(options));
          } else {
            Epoch.checkForRestart(board, context.getThisTaskId(), id);
          }
        });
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
    guarded(() -> receive(Envelope.of(tuple), tuple));
  }

  private void receive(Envelope envelope, Tuple tuple) throws IOException {
    if (board != null && !follows(envelope.epoch())) {
      return;
    }
    try {
      Channels.Channel channel =
          channels.check(tuple.getSourceStreamId(), tuple.getSourceTask(), envelope);
      if (envelope.wave() == 0) {
        onMessage(channel, envelope, tuple);
      } else {
        outbox.probe(channel.edge.clock(), envelope.wave());
      }
    } catch (Channels.Loss loss) {
      if (board == null) {
        throw loss;
      }
      awaitsRollback = true;
      board.raiseAlarm(epoch, loss.what);
    }
  }

  /** Rolls back on seeing a later epoch, and tells whether a message still counts. */
  private boolean follows(long seen) throws IOException {
    if (seen > epoch) {
      Orders orders = board.orders();
      if (orders != null && orders.epoch() == seen) {
        epoch = seen;
        awaitsRollback = true;
        Epoch.join(board, orders, options, context.getThisTaskId(), id).ifPresent(this::enter);
      }
    }
    return seen == epoch && !awaitsRollback;
  }

  private void enter(Epoch next) {
    epoch = next.number();
    awaitsRollback = false;
    anchors = List.of();
    channels = new Channels(edgesIn, edge -> edge.senders(context));
    outbox =
        new Outbox(
            this,
            context,
            epoch,
            (task, stream, values) -> collector.emitDirect(task, stream, anchors, values));
    begin(next);
  }

  @Override
  public void cleanup() {}
}
