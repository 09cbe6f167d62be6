package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Operator;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.Receiver;
import cqlgen.runtime.value.Turn;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** Holds rows for a while, and yields results as they enter and leave. */
public final class Window<I, K, T, O> implements Operator, Receiver<I> {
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

  private final Selector<I, Previous<I>, K, T, O> selector;
  private final Output<O> out;
  private final Rows rows;
  private final List<Long> distances;
  private final long furthest;
  private final I blank;
  private final boolean sharesTimers;

  /** Whether rows other than the one that arrives can have results. */
  private final boolean multiplies;

  /** If {@code sharesTimers}, other tasks have other groups of the same window. */
  public Window(
      Keep<I> keep,
      Lookback<I> lookback,
      Selection<I, Previous<I>, K, T, O> selection,
      boolean sharesTimers,
      Output<O> out) {
    this.selector = new Selector<>(selection, out);
    this.out = out;
    this.rows = new Rows(keep, out);
    this.distances = lookback.distances();
    this.furthest = distances.isEmpty() ? 0 : Collections.max(distances);
    this.blank = lookback.blank().get();
    this.sharesTimers = sharesTimers;
    this.multiplies = keep.isBatch() || keep.rowsLeave() && selection.takes(false);
  }

  @Override
  public void onRow(I row, long time) {
    Admitted<I, K, T> x = new Admitted<>(row);
    Partition<Admitted<I, K, T>> partition = rows.arrive(x, time, furthest);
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

  private final class Rows extends Keeper<I, Admitted<I, K, T>> {
    private long entered;

    Rows(Keep<I> keep, Output<O> out) {
      super(keep, new Deadlines(), false, out);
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
  }
}
