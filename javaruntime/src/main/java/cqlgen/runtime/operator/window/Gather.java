package cqlgen.runtime.operator.window;

import cqlgen.runtime.format.Schema;
import cqlgen.runtime.operator.Expression;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.Unary;
import cqlgen.runtime.state.Codec;
import cqlgen.runtime.state.Holds;
import cqlgen.runtime.state.Key;
import cqlgen.runtime.state.State;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import cqlgen.runtime.state.Table;
import cqlgen.runtime.state.Timers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Keeps the rows of each key until their deadline, and then yields a result for each, in order. */
public final class Gather<I, O> implements Unary<I> {
  private record Ordered<I>(byte[] order, I row) {}

  private static final class Rows<I> extends Table.Entry<Object> {
    final byte[] sortableKey;
    final Holds.Hold hold;
    final Timers.Timer<Rows<I>> timer = new Timers.Timer<>(this);

    /** In the order of arrival, after the first {@link #sorted} of them. */
    final List<Ordered<I>> kept = new ArrayList<>(1);

    int sorted;
    long start;

    Rows(Object key, Holds.Hold hold) {
      super(key);
      this.sortableKey = Key.sortable(key);
      this.hold = hold;
    }
  }

  private final Schema<I> schema;
  private final Gathering<I> how;
  private final Expression<Gathering.Row<I>, O> result;
  private final Output<O> out;
  private final Table<Rows<I>> groups = new Table<>(new Codec<>(this::save, this::restore));
  private final Timers<Rows<I>> timers =
      new Timers<>((a, b) -> Arrays.compareUnsigned(a.sortableKey, b.sortableKey), this::release);

  public Gather(
      Schema<I> schema, Gathering<I> how, Expression<Gathering.Row<I>, O> result, Output<O> out) {
    this.schema = schema;
    this.how = how;
    this.result = result;
    this.out = out;
    timers.changing(groups::change);
    groups.whenRestored(all -> all.forEach(rows -> timers.resume(rows.timer)));
  }

  @Override
  public void onRow(I row, long time) {
    keep(row, time, how.deadline == null ? time + how.gap + 1 : how.deadline.of(row, time));
  }

  @Override
  public void onLate(I row, long time, long ownTime) {
    if (how.deadline == null) {
      Rows<I> rows = groups.get(how.key.of(row));
      long end = rows == null ? Long.MIN_VALUE : rows.timer.deadline() - 1;
      if (SessionAggregate.joinsLate(
          ownTime + how.gap, time, rows == null ? time : rows.start, end)) {
        onRow(row, ownTime);
      }
    } else if (how.takesLate && how.deadline.of(row, time - 1) > time) {
      onRow(row, time);
    }
  }

  private void keep(I row, long start, long deadline) {
    Object key = how.key.of(row);
    Rows<I> rows = groups.get(key);
    if (rows == null) {
      rows = new Rows<>(key, out.hold());
      rows.start = start;
      groups.add(rows);
      timers.set(rows.timer, deadline);
    } else {
      rows.start = Math.min(rows.start, start);
      timers.set(rows.timer, Math.max(rows.timer.deadline(), deadline));
    }
    byte[] order = how.order.of(row);
    if (rows.sorted == how.limit) {
      int against = Arrays.compareUnsigned(order, rows.kept.get(rows.sorted - 1).order);
      if (against > 0 || against == 0 && !how.prefersNewest) {
        return;
      }
    }
    rows.kept.add(new Ordered<>(order, row));
    if (rows.kept.size() / 2 >= how.limit) {
      cut(rows);
    }
  }

  private void cut(Rows<I> rows) {
    List<Ordered<I>> kept = rows.kept;
    if (how.prefersNewest) {
      Collections.reverse(kept.subList(0, rows.sorted));
      Collections.reverse(kept);
    }
    kept.sort((a, b) -> Arrays.compareUnsigned(a.order, b.order));
    rows.sorted = (int) Math.min(kept.size(), how.limit);
    kept.subList(rows.sorted, kept.size()).clear();
  }

  private void release(Rows<I> rows, long deadline) {
    cut(rows);
    out.timer(deadline, rows.sortableKey);
    I last = rows.kept.get(rows.sorted - 1).row;
    for (int i = 0; i < rows.sorted; i++) {
      I row = rows.kept.get(i).row;
      out.emit(result.of(new Gathering.Row<>(row, last, i + 1L, rows.start, deadline - 1)));
    }
    groups.remove(rows);
    rows.hold.release();
  }

  @Override
  public boolean usesTime() {
    return true;
  }

  @Override
  public boolean multiplies() {
    return true;
  }

  @Override
  public void advanceTo(long time) {
    timers.advanceTo(time);
  }

  @Override
  public List<State> state() {
    return List.of(groups, timers);
  }

  private void save(Rows<I> rows, StateWriter state) {
    state.value(rows.key);
    rows.timer.save(state);
    state.number(rows.start);
    state.count(rows.sorted);
    state.each(
        rows.kept,
        ordered -> {
          state.bytes(ordered.order);
          state.row(schema, ordered.row);
        });
  }

  private Rows<I> restore(StateReader state) {
    Rows<I> rows = new Rows<>(state.value(), out.hold());
    rows.timer.restore(state);
    rows.start = state.number();
    rows.sorted = state.count();
    for (int left = state.count(); left > 0; left--) {
      rows.kept.add(new Ordered<>(state.bytes(), state.row(schema)));
    }
    return rows;
  }
}
