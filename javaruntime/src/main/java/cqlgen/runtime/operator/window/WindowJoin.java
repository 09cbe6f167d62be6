package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Expression;
import cqlgen.runtime.operator.Operator;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.Pairing;
import cqlgen.runtime.operator.Receiver;
import cqlgen.runtime.operator.window.JoinIndex.Joined;
import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import cqlgen.runtime.value.Overflow;
import cqlgen.runtime.value.Turn;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * Pairs the rows of two windows, which it indexes by key. It stores no pairs: those that leave are
 * made again from their rows.
 */
public final class WindowJoin<L, R, K, T extends Savable, O> implements Operator {
  /**
   * One input.
   *
   * @param key null for a row that matches nothing
   * @param triggers whether its own rows make results as they enter and leave
   * @param outer whether a row with no partner is paired with a blank one
   * @param blank stands in for a missing row of this side
   */
  public record Side<T>(
      Keep<T> keep, Expression<T, ?> key, boolean triggers, boolean outer, Window.Blank<T> blank)
      implements Serializable {
    /** An inner side that triggers. */
    public Side(Keep<T> keep, Expression<T, ?> key) {
      this(keep, key, true, false, () -> null);
    }

    /** This side, with rows that only wait for the other's. */
    public Side<T> passive() {
      return new Side<>(keep, key, false, outer, blank);
    }

    /** This side, with results for rows that have no partner. */
    public Side<T> preserved() {
      return new Side<>(keep, key, triggers, true, blank);
    }

    /** This side, with a row to pad those of the other that have no partner. */
    public Side<T> paddedWith(Window.Blank<T> row) {
      return new Side<>(keep, key, triggers, outer, row);
    }
  }

  /**
   * Which rows pair.
   *
   * @param condition tests two rows that have the same key
   * @param perEntry whether the pairs of each row are a delivery of their own
   */
  public record Pairs<L, R>(
      Side<L> left, Side<R> right, Pairing.Test<L, R> condition, boolean perEntry)
      implements Serializable {
    /** All rows with the same key pair. */
    public Pairs(Side<L> left, Side<R> right) {
      this(left, right, (l, r) -> true, false);
    }

    /** These pairs, if they pass a test. */
    public Pairs<L, R> on(Pairing.Test<L, R> test) {
      return new Pairs<>(left, right, test, perEntry);
    }

    /** These pairs, in a delivery for each row. */
    public Pairs<L, R> rowByRow() {
      return new Pairs<>(left, right, condition, true);
    }
  }

  private final Pairs<L, R> pairs;
  private final Selection<L, R, K, T, O> selection;
  private final Selector<L, R, K, T, O> selector;
  private final Output<O> out;
  private final Deadlines timers = new Deadlines();
  private final Half<L, R> left;
  private final Half<R, L> right;
  private long entered;

  public WindowJoin(
      Inflow<L> leftRows,
      Inflow<R> rightRows,
      Pairs<L, R> pairs,
      Selection<L, R, K, T, O> selection,
      Output<O> out) {
    this.pairs = pairs;
    this.selection = selection;
    // A join that aggregates is split only by instance.
    this.selector = new Selector<>(selection, member -> member.instance, out);
    this.out = out;
    left =
        new Half<>(pairs.left(), leftRows, false) {
          @Override
          boolean holds(L own, R partner) {
            return pairs.condition().holds(own, partner);
          }

          @Override
          Member<L, R, K, T> admit(Held<L> own, R partner, boolean reports) {
            return selector.admit(own.row, partner, own.instance, reports);
          }
        };
    right =
        new Half<>(pairs.right(), rightRows, true) {
          @Override
          boolean holds(R own, L partner) {
            return pairs.condition().holds(partner, own);
          }

          @Override
          Member<L, R, K, T> admit(Held<R> own, L partner, boolean reports) {
            return selector.admit(partner, own.row, own.instance, reports);
          }
        };
    left.other = right;
    right.other = left;
  }

  @Override
  public List<Receiver<?>> inputs() {
    return List.of(left, right);
  }

  @Override
  public boolean usesTime() {
    return left.keep.usesTime() || right.keep.usesTime();
  }

  @Override
  public boolean hasTimers() {
    return left.keep.hasTimers() || right.keep.hasTimers();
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
  public long unfinished() {
    return left.waiting() + right.waiting();
  }

  @Override
  public void save(StateWriter state) {
    state.number(entered);
    selector.save(state);
    left.save(state);
    right.save(state);
  }

  @Override
  public void restore(List<StateReader> parts, Predicate<Object> owns) {
    for (StateReader state : parts) {
      entered = Math.max(entered, state.number());
      selector.restore(state, owns);
      left.restore(state, owns);
      right.restore(state, owns);
    }
  }

  /** One side, whose own rows are A and whose partners are B. */
  private abstract class Half<A, B> extends Keeper<A, Joined<A>> implements Receiver<A> {
    Half<B, A> other;

    private final Side<A> side;
    private final A blank;
    private final JoinIndex<A> index = new JoinIndex<>();

    Half(Side<A> side, Inflow<A> inflow, boolean isRight) {
      super(side.keep(), inflow, 0, timers, isRight, out);
      this.side = side;
      this.blank = side.blank().get();
    }

    abstract boolean holds(A own, B partner);

    abstract Member<L, R, K, T> admit(Held<A> own, B partner, boolean reports);

    @Override
    public void onRow(A row, long time) {
      Joined<A> x = new Joined<>(row);
      Partition<Joined<A>> partition = arrive(x, time);
      Object key = side.key().of(row);
      x.joinKey = key == null ? null : Scoped.of(x.instance, key);
      finish(partition);
    }

    @Override
    Turn nextTurn() {
      return new Turn(++entered, 0);
    }

    @Override
    void onTimer(long deadline, Partition<Joined<A>> partition) {
      out.timer(deadline, partition.timerKey());
    }

    @Override
    void onDelivery(List<Move<Joined<A>>> moves) {
      for (Move<Joined<A>> move : moves) {
        if (move.enters()) {
          index.add(move.held());
        } else {
          index.remove(move.held());
        }
        pair(move.held(), move.enters(), move.silent() || !side.triggers());
        if (pairs.perEntry()) {
          selector.deliver();
        }
      }
      selector.deliver();
    }

    /** Rows that never leave are only in the index. */
    void save(StateWriter state) {
      savePartitions(state);
      state.each(keep.rowsLeave() ? List.of() : index.rows(), x -> saveRow(x, state));
    }

    /** All the rows of one key are in one part, where their turns give their order. */
    void restore(StateReader state, Predicate<Object> owns) {
      List<Joined<A>> taken = new ArrayList<>();
      restorePartitions(state, owns, taken::add);
      state.each(
          () -> {
            Joined<A> x = restoreRow(null, state);
            if (owns.test(inflow.split().of(x.row))) {
              taken.add(x);
            }
          });
      taken.removeIf(x -> x.turn == null);
      taken.sort(Comparator.comparing(x -> x.turn));
      taken.forEach(index::add);
    }

    @Override
    void saveExtras(Joined<A> x, StateWriter state) {
      Scoped.save(x.joinKey, state);
      state.flag(x.isPadded);
    }

    @Override
    Joined<A> restoreExtras(A row, Object instance, StateReader state) {
      Joined<A> x = new Joined<>(row);
      x.joinKey = Scoped.restore(state);
      x.isPadded = state.flag();
      return x;
    }

    private void pair(Joined<A> x, boolean enters, boolean silent) {
      boolean reports = enters ? side.triggers() : !silent && selection.takes(false);
      if (!reports && (enters || !selection.aggregates())) {
        return;
      }
      if (x.isPadded) {
        selector.add(admit(x, other.blank, false), false, true, x.turn);
      }
      boolean isAlone = true;
      for (Joined<B> y = other.index.oldestOf(x.joinKey); y != null; y = y.next) {
        if (matches(x.row, y.row, reports)) {
          isAlone = false;
          selector.add(admit(x, y.row, reports), enters, silent, turnOf(x, y));
        }
      }
      if (isAlone && side.outer()) {
        x.isPadded = enters;
        selector.add(admit(x, other.blank, reports), enters, silent, enters ? x.turn : null);
      }
    }

    private boolean matches(A own, B partner, boolean reports) {
      try {
        return holds(own, partner);
      } catch (Overflow overflow) {
        if (reports) {
          out.overflow(overflow.getMessage());
        }
        return false;
      }
    }

    /** A pair is in the aggregates only if its later row is on a side that triggers. */
    private Turn turnOf(Held<A> own, Held<B> partner) {
      long ownRow = own.turn.row();
      long partnerRow = partner.turn.row();
      if (ownRow > partnerRow) {
        return side.triggers() ? new Turn(ownRow, partnerRow) : null;
      }
      return other.side.triggers() ? new Turn(partnerRow, ownRow) : null;
    }
  }
}
