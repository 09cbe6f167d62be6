package cqlgen.runtime.storm;

import cqlgen.runtime.recovery.Epoch;
import cqlgen.runtime.recovery.Orders;
import cqlgen.runtime.round.Bid;
import cqlgen.runtime.round.Cadence;
import cqlgen.runtime.round.Clock;
import cqlgen.runtime.round.Cut;
import cqlgen.runtime.run.Options;
import cqlgen.runtime.run.Pulse;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.storm.tuple.Tuple;

/** Runs a clock inside one of its readers' tasks, for one epoch. */
final class Conductor {
  /** Half of one of Storm's queues. A full one ends a local cluster. */
  private static final int MOST_TUPLES_IN_FLIGHT = 16_384;

  /** The spouts of a topology that is deactivated tick no more, and so its clocks stop. */
  private static final int CUTS_FOR_TICK = 256;

  /** What the wiring has decided about a clock. */
  static final class Plan implements Serializable {
    private static final long serialVersionUID = 1L;

    /** These two are in the order in which the inputs win ties. */
    final ArrayList<Clock.Member> inputs = new ArrayList<>();

    final ArrayList<String> streams = new ArrayList<>();
    final ArrayList<Edge<Cut>> cuts = new ArrayList<>();

    /** Whether it is the run's only clock, and so can decide alone on a checkpoint. */
    boolean isOnly;

    /** Whether Storm is to track the rounds, since bolts of the user's must ack their rows. */
    boolean anchorsRounds;

    /**
     * Whether events wait for each epoch's first checkpoint. A place that holds each row once needs
     * its mark to be safe before it gets a row, and all its writers of the last epoch to be done.
     */
    boolean awaitsFirstCheckpoint;
  }

  private final Plan plan;
  private final ReaderBolt<?> task;
  private final long epoch;
  private final Clock clock;

  /** Null for a run that takes no checkpoints. */
  private final Cadence cadence;

  /** The latest tick, which is kept unacked for rounds to be anchored to. */
  private Tuple tick;

  private int cutsLeft;
  private long waves;

  Conductor(Plan plan, ReaderBolt<?> task, Epoch from) {
    this.plan = plan;
    this.task = task;
    epoch = from.number();
    Options options = task.options;
    cadence =
        options.takesCheckpoints()
            ? new Cadence(options.recovery().rehearses(), plan.isOnly && from.beforeEnd().isEmpty())
            : null;
    int tuplesInRound = task.context.getTaskToComponent().size() * (options.parallelism() + 3);
    clock =
        new Clock(
            plan.inputs,
            cadence,
            from.firstRound(),
            Math.max(2, MOST_TUPLES_IN_FLIGHT / tuplesInRound),
            options.parallelism() > 1);
    plan.streams.stream().map(from::input).filter(Objects::nonNull).forEach(clock::resume);
  }

  void tick(Tuple next) {
    letGoOfTick();
    tick = next;
    cutsLeft = CUTS_FOR_TICK;
    if (clock.tick(System.currentTimeMillis())) {
      waves++;
      task.outbox.probe(task.outlet.clock, waves);
    }
  }

  private void letGoOfTick() {
    if (tick != null) {
      task.collector.ack(tick);
      tick = null;
    }
  }

  void hear(Bid bid) {
    clock.hear(bid);
  }

  void settle(long round) {
    clock.settle(round);
  }

  /** Sends all the cuts that are due. */
  void conduct() throws IOException {
    for (Cut cut = next(); cut != null; cut = next()) {
      cutsLeft--;
      List<Tuple> anchors = plan.anchorsRounds ? List.of(tick) : List.of();
      task.anchors = anchors;
      for (Edge<Cut> edge : plan.cuts) {
        task.outbox.send(edge, cut);
      }
      task.anchors = List.of();
      task.obey(cut, anchors);
    }
    if (clock.isFinished()) {
      letGoOfTick();
    }
  }

  private Cut next() throws IOException {
    if (cutsLeft == 0) {
      return null;
    }
    Orders orders = task.board == null ? null : task.board.recentOrders();
    boolean areCurrent = orders != null && orders.epoch() == epoch;
    if (areCurrent) {
      cadence.requested(orders.checkpoints());
    }
    if (plan.awaitsFirstCheckpoint && (!areCurrent || cadence.hasTaken() && !orders.hasSaved())) {
      return null;
    }
    if (task.host.isInterrupted() || orders != null && orders.stops()) {
      clock.interrupt();
    }
    clock.thawedAt(Pulse.thawedAt());
    return clock.next(System.currentTimeMillis());
  }
}
