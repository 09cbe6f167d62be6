package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Operator;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.Receiver;
import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import cqlgen.runtime.value.Turn;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Holds rows for a while, and yields results as they enter and leave. */
public final class Window<I, K, T extends Savable, O> implements Operator, Receiver<I> {
  /** How many places back a window looks, and the row that stands in where it finds none. */
  public record Lookback<I>(List<Long> distances, Blank<I> blank) implements Serializable {
    /** Looks at no earlier row. */
    public static <I> Lookback<I> none() {
      return new Lookback<>(List.of(), () -> null);
    }
  }

  /** Makes a row whose columns are all NULL. */
  @FunctionalInterface
  public interface Blank<T> extends Supplier<T>, Serializable {}

  private static final class Admitted<I, K, T> extends Held<I> {
    Member<I, Previous<I>, K, T> member;

    Admitted(I row) {
      super(row);
    }
  }

  private final Selection<I, Previous<I>, K, T, O> selection;
  private final Selector<I, Previous<I>, K, T, O> selector;
  private final Output<O> out;
  private final Rows rows;
  private final List<Long> distances;
  private final I blank;
  private final boolean sharesTimers;

  /** Whether rows other than the one that arrives can have results. */
  private final boolean multiplies;

  /** If {@code sharesTimers}, other tasks have other groups of the same window. */
  public Window(
      Inflow<I> inflow,
      Keep<I> keep,
      Lookback<I> lookback,
      Selection<I, Previous<I>, K, T, O> selection,
      boolean sharesTimers,
      Output<O> out) {
    this.selector = new Selector<>(selection, member -> inflow.split().of(member.left), out);
    this.selection = selection;
    this.out = out;
    this.distances = lookback.distances();
    this.rows = new Rows(keep, inflow, distances.isEmpty() ? 0 : Collections.max(distances), out);
    this.blank = lookback.blank().get();
    this.sharesTimers = sharesTimers;
    this.multiplies = keep.isBatch() || keep.rowsLeave() && selection.takes(false);
  }

  @Override
  public void onRow(I row, long time) {
    Admitted<I, K, T> x = new Admitted<>(row);
    Partition<Admitted<I, K, T>> partition = rows.arrive(x, time);
    x.member = selector.admit(row, lookBack(partition), x.instance, true);
    rows.finish(partition);
  }

  private Previous<I> lookBack(Partition<Admitted<I, K, T>> partition) {
    if (distances.isEmpty()) {
      return null;
    }
    List<I> found = new ArrayList<>(distances.size());
    for (long distance : distances) {
      Held<I> earlier = partition.earlier(distance);
      found.add(earlier == null ? blank : earlier.row);
    }
    return new Previous<>(distances, found);
  }

  @Override
  public List<Receiver<?>> inputs() {
    return List.of(this);
  }

  @Override
  public boolean usesTime() {
    return rows.keep.usesTime();
  }

  @Override
  public boolean hasTimers() {
    return rows.keep.hasTimers();
  }

  @Override
  public boolean multiplies() {
    return multiplies;
  }

  @Override
  public void advanceTo(long time) {
    rows.deadlines.advanceTo(time);
  }

  @Override
  public long unfinished() {
    return rows.waiting();
  }

  @Override
  public void save(StateWriter state) {
    state.number(rows.entered);
    selector.save(state);
    rows.savePartitions(state);
  }

  /** Turns are compared only among rows that were on one task, so those of several may clash. */
  @Override
  public void restore(List<StateReader> parts, Predicate<Object> owns) {
    for (StateReader state : parts) {
      rows.entered = Math.max(rows.entered, state.number());
      selector.restore(state, owns);
      rows.restorePartitions(state, owns, x -> {});
    }
  }

  private final class Rows extends Keeper<I, Admitted<I, K, T>> {
    private long entered;

    Rows(Keep<I> keep, Inflow<I> inflow, long furthest, Output<O> out) {
      super(keep, inflow, furthest, new Deadlines(), false, out);
    }

    @Override
    Turn nextTurn() {
      return new Turn(++entered, 0);
    }

    @Override
    void onTimer(long deadline, Partition<Admitted<I, K, T>> partition) {
      if (multiplies) {
        out.timer(deadline, partition.timerKey());
      }
      if (sharesTimers) {
        selector.share(deadline);
      }
    }

    @Override
    void onDelivery(List<Move<Admitted<I, K, T>>> moves) {
      for (Move<Admitted<I, K, T>> move : moves) {
        selector.add(move.held().member, move.enters(), move.silent(), move.held().turn);
      }
      selector.deliver();
    }

    /** A row that never leaves is kept only to be looked back at. */
    @Override
    void saveExtras(Admitted<I, K, T> x, StateWriter state) {
      boolean hasMember = x.member != null && keep.rowsLeave();
      state.flag(hasMember);
      if (hasMember) {
        for (long distance : distances) {
          state.row(inflow.schema(), x.member.right.back(distance));
        }
        state.value(x.member.key);
        if (selection.aggregates()) {
          x.member.share.save(state);
        }
      }
    }

    @Override
    Admitted<I, K, T> restoreExtras(I row, Object instance, StateReader state) {
      Admitted<I, K, T> x = new Admitted<>(row);
      if (state.flag()) {
        List<I> found = new ArrayList<>(distances.size());
        distances.forEach(distance -> found.add(state.row(inflow.schema())));
        Previous<I> previous = distances.isEmpty() ? null : new Previous<>(distances, found);
        K key = state.value();
        Share<T> share = selection.aggregates() ? selection.savedShare.of(state) : null;
        x.member = new Member<>(row, previous, instance, key, share);
      }
      return x;
    }
  }
}
