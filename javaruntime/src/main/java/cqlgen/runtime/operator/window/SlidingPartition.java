package cqlgen.runtime.operator.window;

import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.time.Instant;
import java.util.Comparator;
import java.util.function.Supplier;

/** Rows enter as they come, and leave in the same order. */
final class SlidingPartition<H extends Held<?>> extends Partition<H> {
  private final Ring<H> held = new Ring<>();

  /** How far an unbounded window looks back. It stores no rows beyond that. */
  private final long lookback;

  SlidingPartition(Keeper<?, H> keeper, Scoped name, long lookback) {
    super(keeper, name);
    this.lookback = lookback;
  }

  @Override
  void arrive(H x, long time) {
    makeRoom(x, time);
    keeper.enter(x, false);
    if (keep.kind == Keep.Kind.SLIDING_ROWS && keep.size == 0) {
      keeper.leave(x, false);
    } else if (keep.rowsLeave() || lookback > 0) {
      held.add(x);
    }
  }

  private void makeRoom(H x, long time) {
    switch (keep.kind) {
      case SLIDING_ROWS -> {
        if (!held.isEmpty() && held.size() == keep.size) {
          keeper.leave(held.removeOldest(), false);
        }
      }
      case SLIDING_TIME -> {
        x.at = time;
        if (held.isEmpty()) {
          setTimer(time + keep.size);
        }
      }
      case SLIDING_ATTRIBUTE -> dropUpTo(x.at - keep.size);
      case SAME_DAY -> {
        x.at = dayOf(x.at);
        dropUpTo(x.at - 1);
      }
      default -> {
        if (held.size() > lookback) {
          held.removeOldest();
        }
      }
    }
  }

  private long dayOf(long at) {
    long offset =
        keep.zone == null
            ? keep.offset
            : keep.zone.getRules().getOffset(Instant.ofEpochMilli(at)).getTotalSeconds() * 1000L;
    return Math.floorDiv(at + offset, Schedule.MILLIS_PER_DAY);
  }

  private void dropUpTo(long at) {
    while (!held.isEmpty() && held.get(0).at <= at) {
      keeper.leave(held.removeOldest(), false);
    }
  }

  @Override
  void expire(long due) {
    dropUpTo(due - keep.size);
    if (!held.isEmpty()) {
      setTimer(held.get(0).at + keep.size);
    }
  }

  @Override
  H earlier(long distance) {
    return beforeLatest(held, distance);
  }

  @Override
  boolean isBlank() {
    return held.isEmpty();
  }

  @Override
  void save(StateWriter state) {
    saveAll(held, state);
  }

  @Override
  void restore(StateReader state, Supplier<H> rows) {
    restoreAll(state, rows, held::add);
  }

  /** The rows may have come from several tasks, and the oldest of one may have gone to another. */
  @Override
  void resume(long savedDeadline) {
    if (keep.kind == Keep.Kind.SLIDING_TIME) {
      held.sort(Comparator.comparingLong(x -> x.at));
      setTimer(held.get(0).at + keep.size);
    }
  }
}
