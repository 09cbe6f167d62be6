package cqlgen.runtime.run;

import cqlgen.runtime.format.Chunk;
import cqlgen.runtime.round.Clock;
import cqlgen.runtime.round.Records;
import cqlgen.runtime.round.Segment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Turns an input's records into segments for the clock, and tells it of silence and of the end. */
public final class Feed<T> {
  /** What the clock has been told of one partition. */
  private static final class Told {
    final Segment.Partition partition;
    Segment.State state;
    long at;
    long heardAt = System.currentTimeMillis();

    Told(Segment.Partition partition) {
      this.partition = partition;
    }
  }

  private final Reading<T> reading;
  private final Supply<T> supply;
  private final Console console;
  private final Stamper stamper;
  private final List<Told> partitions;

  public Feed(Reading<T> reading, Supply<T> supply, Console console) {
    this.reading = reading;
    this.supply = supply;
    this.console = console;
    this.stamper = new Stamper(reading);
    this.partitions = supply.partitions().stream().map(Told::new).toList();
  }

  public int partitions() {
    return partitions.size();
  }

  /**
   * Returns a partition's next segment, or null if there is nothing to tell. The first call always
   * has one, which introduces the partition.
   */
  public Segment<T> poll(int partition, boolean interrupted) throws IOException {
    Told told = partitions.get(partition);
    if (told.state != null && told.state.isLast()) {
      return null;
    }
    Chunk<T> chunk = interrupted ? null : supply.poll(partition);
    long now = System.currentTimeMillis();
    if (chunk != null) {
      told.heardAt = now;
    }
    Segment.State state = chunk != null ? Segment.State.FLOWING : stateOf(told, interrupted, now);
    // A clock in a bolt acts only on a tuple, so a silent partition must keep it ticking.
    if (chunk == null && state == told.state && now < told.at + Clock.TICK_MILLIS) {
      return null;
    }
    told.state = state;
    told.at = now;
    if (state.isLast()) {
      warnAtEnd();
    }
    return chunk == null ? Segment.empty(told.partition, state) : segmentOf(chunk, told.partition);
  }

  private Segment.State stateOf(Told told, boolean interrupted, long now) {
    int partition = told.partition.index();
    if (interrupted) {
      return Segment.State.INTERRUPTED;
    }
    if (supply.hasEnded(partition)) {
      return Segment.State.ENDED;
    }
    if (!supply.isCaughtUp(partition)) {
      told.heardAt = now;
      return Segment.State.FLOWING;
    }
    boolean isIdle = reading.isLive() && now - told.heardAt >= reading.pace().idleMillis();
    return isIdle ? Segment.State.IDLE : Segment.State.FLOWING;
  }

  private Segment<T> segmentOf(Chunk<T> chunk, Segment.Partition partition) {
    chunk.notices().forEach(console::notice);
    List<T> rows = new ArrayList<>(chunk.size());
    String[] reasons = null;
    for (int i = 0; i < chunk.size(); i++) {
      rows.add(chunk.row(i));
      if (chunk.row(i) == null) {
        reasons = reasons == null ? new String[chunk.size()] : reasons;
        reasons[i] = chunk.reason(i);
      }
    }
    return new Segment<>(
        partition,
        Segment.State.FLOWING,
        rows,
        stamper.stamp(chunk),
        reasons,
        Records.of(chunk.texts()));
  }

  private void warnAtEnd() {
    if (!reading.quiet()
        && partitions.stream().allMatch(told -> told.state != null && told.state.isLast())) {
      for (String attribute : supply.unseen()) {
        console.warn(
            "no record of %s had the attribute %s, so it was always NULL; check its spelling"
                .formatted(reading.stream(), attribute));
      }
    }
  }

  public void close() {
    supply.close();
  }
}
