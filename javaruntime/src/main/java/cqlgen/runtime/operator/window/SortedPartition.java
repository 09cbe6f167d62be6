package cqlgen.runtime.operator.window;

import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.Arrays;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Supplier;

/** Rows enter as they come, and the one that sorts first leaves first. */
final class SortedPartition<H extends Held<?>> extends Partition<H> {
  private final Queue<H> held = new PriorityQueue<>(this::compare);

  SortedPartition(Keeper<?, H> keeper, Scoped name) {
    super(keeper, name);
  }

  private int compare(H a, H b) {
    int order = a.at == b.at ? Arrays.compareUnsigned(a.order, b.order) : Long.compare(a.at, b.at);
    if (order != 0) {
      return order;
    }
    return keep.newestLeaves ? b.turn.compareTo(a.turn) : a.turn.compareTo(b.turn);
  }

  @Override
  void arrive(H x, long time) {
    keeper.enter(x, false);
    if (keep.kind == Keep.Kind.SORTED_ROWS) {
      held.add(x);
      if (held.size() > keep.size) {
        keeper.leave(held.remove(), false);
      }
      if (keep.drains && !held.isEmpty()) {
        setTimerForEnd(time);
      }
    } else if (x.at <= time - keep.size) {
      keeper.leave(x, false);
    } else {
      held.add(x);
      setTimerForFirst();
    }
  }

  private void setTimerForFirst() {
    if (!held.isEmpty()) {
      setTimer((Math.floorDiv(held.element().at, keep.size) + 2) * keep.size);
    }
  }

  @Override
  void expire(long due) {
    if (keep.drains) {
      // One timer makes all these deliveries, so that their results have different stamps.
      while (!held.isEmpty()) {
        keeper.leave(held.remove(), false);
        keeper.finish(this);
      }
      return;
    }
    while (!held.isEmpty() && held.element().at < due - keep.size) {
      keeper.leave(held.remove(), false);
    }
    setTimerForFirst();
  }

  @Override
  boolean isBlank() {
    return held.isEmpty();
  }

  @Override
  void save(StateWriter state) {
    state.each(held, x -> keeper.saveRow(x, state));
  }

  @Override
  void restore(StateReader state, Supplier<H> rows) {
    restoreAll(state, rows, held::add);
  }
}
