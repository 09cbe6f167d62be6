package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.Unary;
import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.Scalar;
import cqlgen.runtime.state.State;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import cqlgen.runtime.state.Timers;
import cqlgen.runtime.value.Overflow;
import cqlgen.runtime.value.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Holds rows for a while, and yields results as they enter and leave. */
public final class Window<I, R, K, T extends Savable, O> implements Unary<I> {
  private static final class Admitted<I, R, K, T extends Savable> extends Held<I> {
    Member<R, K, T> member;

    /** The rows at the distances that the window looks back. */
    List<I> earlier = List.of();

    Admitted(I row) {
      super(row);
    }
  }

  private final Selection<R, K, T, O> selection;
  private final Selector<R, K, T, O> selector;
  private final Timers<WindowPartition<?, ?>> timers = WindowPartition.timers();
  private final Lookback<I, R> looks;
  private final Output<O> out;
  private final Rows rows;
  private final I blank;

  /** Null unless the window looks back by key. */
  private final Trails<I> trails;

  private final boolean sharesTimers;

  /** Whether rows other than the one that arrives can have results. */
  private final boolean multiplies;

  /** If {@code sharesTimers}, other tasks have other groups of the same window. */
  public Window(
      Inflow<I> inflow,
      Retention<I> retention,
      Lookback<I, R> looks,
      Selection<R, K, T, O> selection,
      boolean sharesTimers,
      Output<O> out) {
    this.selector =
        new Selector<>(selection, (row, instance) -> inflow.split().of(looks.row().of(row)), out);
    this.selection = selection;
    this.out = out;
    this.looks = looks;
    this.rows = new Rows(retention, inflow, looks.distances().stream().reduce(0L, Math::max), out);
    this.blank = looks.blank().get();
    this.trails = looks.key() == null ? null : new Trails<>(retention.makesRowsWait());
    this.sharesTimers = sharesTimers;
    this.multiplies = retention.makesRowsWait() || retention.rowsLeave() && selection.takes(false);
  }

  @Override
  public void onRow(I row, long time) {
    Admitted<I, R, K, T> x = new Admitted<>(row);
    WindowPartition<I, Admitted<I, R, K, T>> partition = rows.arrive(x, time);
    if (trails != null) {
      trails.arrive(x, rows.delivery);
    }
    if (rows.lookback > 0) {
      x.earlier = new ArrayList<>(looks.distances().size());
      for (long distance : looks.distances()) {
        Held<I> found = trails == null ? partition.earlier(distance) : trails.earlier(x, distance);
        x.earlier.add(found == null ? blank : found.row);
      }
    }
    x.member = selector.admit(looks.view().of(row, x.earlier), x.instance, true);
    rows.finish(partition);
  }

  @Override
  public boolean usesTime() {
    return rows.retention.usesTime();
  }

  @Override
  public boolean hasTimers() {
    return rows.retention.hasTimers();
  }

  @Override
  public boolean multiplies() {
    return multiplies;
  }

  @Override
  public void advanceTo(long time) {
    timers.advanceTo(time);
  }

  @Override
  public long unfinished() {
    return rows.waiting();
  }

  /** Turns are compared only among rows that were on one task, so those of several may clash. */
  @Override
  public List<State> state() {
    return List.of(
        Scalar.shared(() -> rows.entered, saved -> rows.entered = Math.max(rows.entered, saved)),
        selector.groups,
        rows.partitions,
        timers,
        rows.stowedRows());
  }

  private final class Rows extends Keeper<I, Admitted<I, R, K, T>> {
    private long entered;

    Rows(Retention<I> retention, Inflow<I> inflow, long furthest, Output<O> out) {
      super(retention, inflow, furthest, Window.this.timers, false, out);
    }

    @Override
    void describe(Admitted<I, R, K, T> x) {
      super.describe(x);
      if (trails != null) {
        x.key = looks.key().of(x.row);
      }
    }

    @Override
    protected void onRestored(Stream<Admitted<I, R, K, T>> all) {
      if (trails != null) {
        all.filter(this::findsKey).forEachOrdered(trails::restore);
      }
    }

    /** Format 1 has even the rows whose keys overflow. */
    private boolean findsKey(Admitted<I, R, K, T> x) {
      try {
        x.key = looks.key().of(x.row);
        return true;
      } catch (Overflow overflow) {
        return false;
      }
    }

    @Override
    protected Turn nextTurn() {
      return new Turn(++entered, 0);
    }

    @Override
    protected void onTimer(long deadline, byte[] sortableKey) {
      if (multiplies) {
        out.timer(deadline, sortableKey);
      }
      if (sharesTimers) {
        selector.share(deadline);
      }
    }

    @Override
    protected void onDelivery(List<Move<Admitted<I, R, K, T>>> moves) {
      if (trails != null) {
        trails.drop(moves);
      }
      for (Move<Admitted<I, R, K, T>> move : moves) {
        selector.add(move.held().member, move.enters(), move.silent(), move.held().turn);
      }
      selector.deliver();
    }

    /** A row that never leaves is kept only to be looked back at. */
    @Override
    protected void saveExtras(Admitted<I, R, K, T> x, StateWriter state) {
      boolean hasMember = x.member != null && retention.rowsLeave();
      state.flag(hasMember);
      if (hasMember) {
        x.earlier.forEach(row -> state.row(inflow.schema(), row));
        state.value(x.member.key);
        if (selection.aggregates()) {
          x.member.share.save(state);
        }
      }
    }

    @Override
    protected Admitted<I, R, K, T> restoreExtras(I row, Object instance, StateReader state) {
      Admitted<I, R, K, T> x = new Admitted<>(row);
      if (state.flag()) {
        x.earlier = looks.distances().stream().map(distance -> state.row(inflow.schema())).toList();
        K key = state.value();
        Share<T> share = selection.aggregates() ? selection.restoreShare(state) : null;
        x.member = new Member<>(looks.view().of(row, x.earlier), instance, key, share);
      }
      return x;
    }
  }
}
