package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Expression;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.PriorityQueue;

/** Rows enter as they come, and the one that sorts first leaves first. */
public final class Sorted<T> extends Retention<T> {
  private static final long serialVersionUID = 1L;

  // One of the two is null.
  private final Expression<T, byte[]> order;
  private final Expression<T, Long> at;

  private boolean newestLeaves;
  private boolean drains;

  private Sorted(long size, Expression<T, byte[]> order, Expression<T, Long> at) {
    super(size);
    this.order = order;
    this.at = at;
  }

  /** Holds so many rows; see {@link Sort}. */
  public static <T> Sorted<T> rows(long count, Expression<T, byte[]> sortKey) {
    return new Sorted<>(count, sortKey, null);
  }

  /** Holds a row until stream time is at least so many milliseconds past its own time. */
  public static <T> Sorted<T> time(long millis, Expression<T, Long> time) {
    return new Sorted<>(millis, null, time);
  }

  /** Among rows that sort alike, the newest leaves and not the oldest. */
  public Sorted<T> newestLeaving() {
    newestLeaves = true;
    return this;
  }

  /** The rows leave one by one when the inputs end. */
  public Sorted<T> draining() {
    drains = true;
    return this;
  }

  @Override
  void describe(Held<T> x) {
    if (usesTime()) {
      x.at = bounded(at.of(x.row));
    } else {
      x.order = order.of(x.row);
    }
  }

  @Override
  <H extends Held<T>> WindowPartition<T, H> open(Keeper<T, H> keeper, Scoped name) {
    return new Rows<>(keeper, name);
  }

  @Override
  public boolean usesTime() {
    return at != null;
  }

  @Override
  public boolean hasTimers() {
    return usesTime() || drains;
  }

  private int compare(Held<T> a, Held<T> b) {
    int first = a.at == b.at ? Arrays.compareUnsigned(a.order, b.order) : Long.compare(a.at, b.at);
    if (first != 0) {
      return first;
    }
    return newestLeaves ? b.turn.compareTo(a.turn) : a.turn.compareTo(b.turn);
  }

  private final class Rows<H extends Held<T>> extends WindowPartition<T, H> {
    private final PriorityQueue<H> held = new PriorityQueue<>(Sorted.this::compare);

    Rows(Keeper<T, H> keeper, Scoped name) {
      super(keeper, name);
    }

    @Override
    void arrive(H x, long time) {
      keeper.enter(x, false);
      if (!usesTime()) {
        held.add(x);
        if (held.size() > size) {
          keeper.leave(held.remove(), false);
        }
        if (drains && !held.isEmpty()) {
          setTimerForEnd(time);
        }
      } else if (x.at <= time - size) {
        keeper.leave(x, false);
      } else {
        held.add(x);
        setTimerForFirst();
      }
    }

    private void setTimerForFirst() {
      if (!held.isEmpty()) {
        setTimer((Math.floorDiv(held.element().at, size) + 2) * size);
      }
    }

    @Override
    void expire(long due) {
      if (drains) {
        // One timer makes all these deliveries, so that their results have different stamps.
        while (!held.isEmpty()) {
          keeper.leave(held.remove(), false);
          keeper.finish(this);
        }
        return;
      }
      while (!held.isEmpty() && held.element().at < due - size) {
        keeper.leave(held.remove(), false);
      }
      setTimerForFirst();
    }

    @Override
    int size() {
      return held.size();
    }

    @Override
    List<Collection<H>> rows() {
      return List.of(held);
    }

    @Override
    boolean isBlank() {
      return held.isEmpty();
    }
  }
}
