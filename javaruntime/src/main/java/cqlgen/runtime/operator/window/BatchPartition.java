package cqlgen.runtime.operator.window;

import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.function.Supplier;

/** Rows wait for a turnover, at which the batch before them leaves and they enter. */
final class BatchPartition<H extends Held<?>> extends Partition<H> {
  private Ring<H> held = new Ring<>();
  private Ring<H> waiting = new Ring<>();

  /** Any one boundary of a time batch. */
  private long boundary;

  private boolean hasBoundary;

  BatchPartition(Keeper<?, H> keeper, Scoped name) {
    super(keeper, name);
    boundary = keep.start;
    hasBoundary = keep.aligned;
  }

  @Override
  void arrive(H x, long time) {
    if (keep.kind == Keep.Kind.ATTRIBUTE_BATCH) {
      if (!waiting.isEmpty() && x.at >= waiting.get(0).at + keep.size) {
        turnOver();
      }
      setTimerForEnd(time);
    } else if (keep.usesTime() && isEmpty()) {
      boundary = hasBoundary ? boundary : time;
      hasBoundary = true;
      setTimer(boundaryAfter(time));
    }
    if (keep.eager) {
      turnOverIfFull(held);
      held.add(x);
      keeper.enter(x, false);
    } else {
      waiting.add(x);
      keeper.hold(x);
      turnOverIfFull(waiting);
    }
  }

  private void turnOverIfFull(Ring<H> rows) {
    if (keep.kind == Keep.Kind.ROWS_BATCH && rows.size() == keep.size) {
      turnOver();
    }
  }

  private void turnOver() {
    while (!held.isEmpty()) {
      keeper.leave(held.removeOldest(), false);
    }
    Ring<H> emptied = held;
    held = waiting;
    waiting = emptied;
    for (int i = 0; i < held.size(); i++) {
      keeper.enter(held.get(i), false);
    }
  }

  private long boundaryAfter(long time) {
    if (keep.kind == Keep.Kind.CRON_BATCH) {
      return keep.schedule.after(time);
    }
    return boundary + (Math.floorDiv(time - boundary, keep.size) + 1) * keep.size;
  }

  @Override
  void expire(long due) {
    turnOver();
    if (keep.usesTime() && !held.isEmpty()) {
      setTimer(boundaryAfter(due));
    }
  }

  @Override
  H earlier(long distance) {
    return beforeLatest(waiting.isEmpty() ? held : waiting, distance);
  }

  @Override
  long waiting() {
    return waiting.size();
  }

  private boolean isEmpty() {
    return held.isEmpty() && waiting.isEmpty();
  }

  @Override
  boolean isBlank() {
    return isEmpty() && (keep.kind != Keep.Kind.TIME_BATCH || keep.aligned || keep.restarts);
  }

  @Override
  void save(StateWriter state) {
    state.int64(hasBoundary ? boundary : null);
    saveAll(held, state);
    saveAll(waiting, state);
  }

  @Override
  void restore(StateReader state, Supplier<H> rows) {
    Long saved = state.int64(0);
    hasBoundary = saved != null;
    boundary = hasBoundary ? saved : keep.start;
    restoreAll(state, rows, held::add);
    restoreAll(state, rows, waiting::add);
  }
}
