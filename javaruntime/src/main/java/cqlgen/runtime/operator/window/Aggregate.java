package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.Unary;
import cqlgen.runtime.state.Key;
import cqlgen.runtime.state.State;
import cqlgen.runtime.value.Overflow;
import cqlgen.runtime.value.Percentile;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** Keeps a window for each group. A subclass decides where slices start and when windows close. */
abstract class Aggregate<I, K, P extends Partial<I, P>, O> implements Unary<I>, Groups.Extra {
  final Aggregation<I, K, P, O> aggregation;
  final Output<O> out;
  final Groups<I, K, P> groups;

  // What is expected from upstream. It is null once all that has come.
  private IntFunction<I> expected;
  private int firstExpected;
  private int nextExpected;
  private int expectedEnd;

  Aggregate(Aggregation<I, K, P, O> aggregation, Output<O> out) {
    this.aggregation = aggregation;
    this.out = out;
    groups = new Groups<>(aggregation, out, this);
  }

  @Override
  public final void expect(IntFunction<I> items, int from, int to) {
    groups.expect(i -> aggregation.keyOfItem(items.apply(i)), from, to);
    expected = from < to ? items : null;
    firstExpected = from;
    nextExpected = from;
    expectedEnd = to;
  }

  /** The group of a row or a subtotal. If that is NONE, {@link Groups#begin} may follow. */
  @SuppressWarnings("PMD.CompareObjectsWithEquals") // It is the very item that was announced.
  final int groupOf(I item) {
    while (expected != null) {
      int number = nextExpected++;
      boolean isNext = expected.apply(number) == item;
      if (nextExpected == expectedEnd) {
        expected = null;
      }
      if (isNext) {
        return groups.findExpected(number - firstExpected);
      }
    }
    return groups.find(aggregation.keyOfItem(item));
  }

  /** Yields the row of a time window, and says that it comes from the group's timer. */
  final void closeOnTime(int group, long deadline, long start, long end) {
    K key = groups.key(group);
    out.timer(deadline, Key.sortable(key));
    close(group, key, start, end);
  }

  /** Yields the row of a window that has no bounds. */
  final void close(int group) {
    close(group, groups.key(group), 0, 0);
  }

  private void close(int group, K ownKey, long start, long end) {
    P total = groups.total(group);
    if (!aggregation.isShared) {
      emit(new Closed<>(groups, group, ownKey, start, end), total);
      return;
    }
    Map<byte[], K> keys = new TreeMap<>(Arrays::compareUnsigned);
    for (Object value : ((DistinctValues<?>) groups.unsliced(group, 0)).values()) {
      K key = aggregation.keyOf(value);
      keys.put(Sort.ascending(key), key);
    }
    keys.values().forEach(key -> emit(new Closed<>(groups, group, key, start, end), total));
  }

  @Override
  public final boolean multiplies() {
    return aggregation.isShared;
  }

  private void emit(Closed<K> window, P total) {
    try {
      out.emit(aggregation.items.of(window, total));
    } catch (Overflow overflow) {
      out.overflow(overflow.getMessage());
    }
  }

  @Override
  public List<State> state() {
    return List.of(groups);
  }

  private record Closed<K>(Groups<?, K, ?> groups, int group, K key, long from, long until)
      implements Aggregation.Closing<K> {
    @Override
    public long start(long unit) {
      return Math.floorDiv(from, unit);
    }

    @Override
    public long end(long unit) {
      return Math.floorDiv(until, unit);
    }

    @Override
    public Set<Object> distinct(int call) {
      return ((DistinctValues<?>) groups.unsliced(group, call)).values();
    }

    @Override
    public Percentile sample(int call) {
      return ((Sample<?>) groups.unsliced(group, call)).all;
    }

    @Override
    public <V> V picked(int call, Class<V> type) {
      return type.cast(((Picks<?>) groups.unsliced(group, call)).result());
    }
  }
}
