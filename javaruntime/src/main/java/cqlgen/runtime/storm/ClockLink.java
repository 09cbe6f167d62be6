package cqlgen.runtime.storm;

import cqlgen.runtime.recovery.Epoch;
import cqlgen.runtime.round.Round;
import cqlgen.runtime.round.Segment;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;

/**
 * A spout's way to the bolt that merges it with other inputs. Each partition has its own cap, or
 * one that the clock holds back could keep out the one that the clock is waiting for.
 */
final class ClockLink<T> implements Pump<T> {
  private final Edge<Segment<T>> edge;
  private final Acks acks;
  private final int cap;
  private final Outbox outbox;
  private Segment<T> latest;
  private long sent;
  private boolean hasSent;

  ClockLink(Spout<T> spout, Epoch epoch, TopologyContext context, SpoutOutputCollector collector) {
    edge = spout.toClock;
    sent = epoch.firstRound();
    acks = spout.acks;
    cap = Spout.capOn(context, spout.options);
    outbox =
        new Outbox(
            context,
            epoch.number(),
            (task, stream, values) ->
                collector.emitDirect(
                    task,
                    stream,
                    values,
                    acks.send(latest.partition().index(), latest.state().isLast())));
  }

  @Override
  public boolean hasRoom(int partition) {
    int partitions = latest == null ? 1 : latest.partition().count();
    return acks.unacked(partition) < Math.max(2, cap / partitions);
  }

  @Override
  public void take(Segment<T> segment) {
    hasSent = true;
    send(segment);
  }

  @Override
  public boolean flush() {
    boolean had = hasSent;
    hasSent = false;
    return had;
  }

  @Override
  public void probe() {
    send(Segment.empty(latest.partition(), Segment.State.PROBE));
  }

  /** The envelope's round only numbers the messages here. */
  private void send(Segment<T> segment) {
    latest = segment;
    outbox.send(edge, new Round(sent++, 0, Round.Flow.GOES_ON, 0, 0), segment);
  }
}
