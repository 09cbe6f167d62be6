package cqlgen.runtime.storm;

import cqlgen.runtime.round.Segment;
import cqlgen.runtime.run.Feed;
import cqlgen.runtime.run.Input;
import cqlgen.runtime.run.Options;
import cqlgen.runtime.run.Reading;
import cqlgen.runtime.run.RunFailure;
import java.io.IOException;
import java.util.Map;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichSpout;

/** Reads and decodes one input. It has one task, and limits how much of its output is unacked. */
public final class Spout<T> extends Component implements IRichSpout, Stage<T> {
  private static final long serialVersionUID = 1L;

  /** With full rounds this is about 130,000 events, enough to ride out the executors' sleeps. */
  private static final int MOST_ROUNDS_IN_FLIGHT = 32;

  /** Half of one of Storm's queues. A full one ends a local cluster. */
  private static final int MOST_TUPLES_IN_FLIGHT = 16_384;

  private static final long DRAIN_MILLIS = 3000;
  private static final long FIRST_PROBE_MILLIS = 1000;
  private static final long RAREST_PROBE_MILLIS = 60_000;

  Reading<T> reading;

  /** Null if the spout is its own clock. */
  Edge<Segment<T>> toClock;

  /** The user's spout that supplies the events, if any. */
  IRichSpout supplier;

  final transient Input<T> input;
  transient Acks acks;

  private final Outlet<T> outlet;
  private String fingerprint;
  private transient Feed<T> feed;
  private transient Pump<T> pump;
  private transient long probeInterval;
  private transient long probeDue;
  private transient boolean drained;
  private transient IOException failure;
  private transient long failureDue;

  public Spout(Run run, String id, Input<T> input) {
    super(id);
    this.input = input;
    outlet = new Outlet<>(input.schema());
    outlet.sender = this;
    outlet.clock = id;
    run.addInput(this);
  }

  @Override
  public Outlet<T> outlet() {
    return outlet;
  }

  /** Says which spouts' waiting events fit this one: those with the same fingerprint. */
  public void savesStateAs(String fingerprint) {
    this.fingerprint = fingerprint;
  }

  String fingerprint() {
    return fingerprint;
  }

  void readAllColumns() {
    reading = reading.ofAllColumns();
  }

  static int capOn(TopologyContext context, Options options) {
    int tuplesInRound = context.getTaskToComponent().size() * (options.parallelism() + 3);
    return Math.max(1, Math.min(MOST_ROUNDS_IN_FLIGHT, MOST_TUPLES_IN_FLIGHT / tuplesInRound));
  }

  @Override
  public void open(
      Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
    acks = new Acks();
    pump =
        toClock == null
            ? new OwnClock<>(this, reading, context, collector)
            : new ClockLink<>(this, toClock, context, collector);
    start(
        conf,
        context,
        collector,
        () -> {
          host.claim(id);
          feed =
              new Feed<>(
                  reading,
                  supplier == null
                      ? reading.open(host)
                      : new SpoutSupply<>(supplier, reading, conf, context),
                  host);
        });
  }

  @Override
  public void nextTuple() {
    if (!drained) {
      guarded(this::advance);
    }
  }

  private void advance() throws IOException {
    boolean interrupted = host.isInterrupted();
    for (int partition = 0; partition < feed.partitions(); partition++) {
      Segment<T> segment = pump.hasRoom(partition) ? poll(partition, interrupted) : null;
      if (segment != null) {
        pump.take(segment);
      }
    }
    long now = System.currentTimeMillis();
    boolean sent = pump.flush();
    if (failure != null && (!sent && acks.mostUnacked() == 0 || now >= failureDue)) {
      throw failure;
    }
    if (sent || acks.mostUnacked() == 0) {
      probeInterval = FIRST_PROBE_MILLIS;
      probeDue = now + probeInterval;
    } else if (now >= probeDue) {
      pump.probe();
      // Probes fill the queues too, so a long stall gets fewer.
      probeInterval = Math.min(probeInterval * 3 / 2, RAREST_PROBE_MILLIS);
      probeDue = now + probeInterval;
    }
  }

  /** A failure waits until what was read before it has reached the outputs. */
  private Segment<T> poll(int partition, boolean interrupted) {
    try {
      return failure == null ? feed.poll(partition, interrupted) : null;
    } catch (IOException unreadable) {
      failure = unreadable;
      failureDue = System.currentTimeMillis() + DRAIN_MILLIS;
      return null;
    }
  }

  @Override
  public void ack(Object receipt) {
    acks.ack((Acks.Receipt) receipt);
    if (!drained && acks.isDrained()) {
      drained = true;
      host.drained(id);
    }
  }

  @Override
  public void fail(Object receipt) {
    host.fail(
        new RunFailure(
            "a bolt failed a tuple that came from " + id + ", and a run cannot replay it"));
  }

  @Override
  public void close() {
    if (feed != null) {
      feed.close();
    }
  }

  @Override
  public void activate() {}

  @Override
  public void deactivate() {}
}
