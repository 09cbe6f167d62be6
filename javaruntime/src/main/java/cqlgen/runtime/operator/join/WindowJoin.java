package cqlgen.runtime.operator.join;

import cqlgen.runtime.operator.Expression;
import cqlgen.runtime.operator.Factory;
import cqlgen.runtime.operator.Operator;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.Pair;
import cqlgen.runtime.operator.Pairing;
import cqlgen.runtime.operator.Receiver;
import cqlgen.runtime.operator.window.Held;
import cqlgen.runtime.operator.window.Inflow;
import cqlgen.runtime.operator.window.Keeper;
import cqlgen.runtime.operator.window.Member;
import cqlgen.runtime.operator.window.Retention;
import cqlgen.runtime.operator.window.Scoped;
import cqlgen.runtime.operator.window.Selection;
import cqlgen.runtime.operator.window.Selector;
import cqlgen.runtime.operator.window.Sliding;
import cqlgen.runtime.operator.window.Sort;
import cqlgen.runtime.operator.window.WindowPartition;
import cqlgen.runtime.state.Codec;
import cqlgen.runtime.state.Log;
import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.Scalar;
import cqlgen.runtime.state.State;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import cqlgen.runtime.state.Timers;
import cqlgen.runtime.value.Overflow;
import cqlgen.runtime.value.Turn;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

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
   * @param waits whether that happens only once the row leaves, or the input ends
   * @param blank stands in for a missing row of this side
   */
  public record Side<T>(
      Retention<T> retention,
      Expression<T, ?> key,
      boolean triggers,
      boolean outer,
      boolean waits,
      Factory<T> blank)
      implements Serializable {
    /** An inner side that triggers. */
    public Side(Retention<T> retention, Expression<T, ?> key) {
      this(retention, key, true, false, false, () -> null);
    }

    /** This side, with rows that only wait for the other's. */
    public Side<T> passive() {
      return new Side<>(retention, key, false, outer, waits, blank);
    }

    /** This side, with results for rows that have no partner. */
    public Side<T> preserved() {
      return new Side<>(retention, key, triggers, true, waits, blank);
    }

    /** This preserved side, whose rows are padded once they can have no partner any more. */
    public Side<T> waiting() {
      return new Side<>(retention, key, triggers, outer, true, blank);
    }

    /** This side, with a row to pad those of the other that have no partner. */
    public Side<T> paddedWith(Factory<T> row) {
      return new Side<>(retention, key, triggers, outer, waits, row);
    }
  }

  /**
   * Which rows pair.
   *
   * @param condition tests two rows that have the same key
   * @param perEntry whether the pairs of each row are a delivery of their own
   * @param totals whether pairs stay in the aggregates for ever
   */
  public record Pairs<L, R>(
      Side<L> left, Side<R> right, Pairing.Test<L, R> condition, boolean perEntry, boolean totals)
      implements Serializable {
    /** All rows with the same key pair. */
    public Pairs(Side<L> left, Side<R> right) {
      this(left, right, (l, r) -> true, false, false);
    }

    /** These pairs, if they pass a test. */
    public Pairs<L, R> on(Pairing.Test<L, R> test) {
      return new Pairs<>(left, right, test, perEntry, totals);
    }

    /** These pairs, in a delivery for each row. */
    public Pairs<L, R> rowByRow() {
      return new Pairs<>(left, right, condition, true, totals);
    }

    /** These pairs, with running totals. */
    public Pairs<L, R> totalled() {
      return new Pairs<>(left, right, condition, perEntry, true);
    }
  }

  private final Pairs<L, R> pairs;
  private final Selection<Pair<L, R>, K, T, O> selection;
  private final Selector<Pair<L, R>, K, T, O> selector;
  private final Output<O> out;
  private final Timers<WindowPartition<?, ?>> timers = WindowPartition.timers();
  private final Half<L, R> left;
  private final Half<R, L> right;
  private final boolean padsAtEnd;
  private long entered;

  /** The time of the event or timer being handled. */
  private long now;

  /** The deadline for the rows that never leave. */
  private long end;

  public WindowJoin(
      Inflow<L> leftRows,
      Inflow<R> rightRows,
      Pairs<L, R> pairs,
      Selection<Pair<L, R>, K, T, O> selection,
      Output<O> out) {
    this.pairs = pairs;
    this.selection = selection;
    // A join that aggregates is split only by instance.
    this.selector = new Selector<>(selection, (pair, instance) -> instance, out);
    this.out = out;
    left =
        new Half<>(pairs.left(), leftRows, false) {
          @Override
          boolean holds(L own, R partner) {
            return pairs.condition().holds(own, partner);
          }

          @Override
          Member<Pair<L, R>, K, T> admit(Held<L> own, R partner, boolean reports) {
            return selector.admit(new Pair<>(own.row, partner), own.instance, reports);
          }
        };
    right =
        new Half<>(pairs.right(), rightRows, true) {
          @Override
          boolean holds(R own, L partner) {
            return pairs.condition().holds(partner, own);
          }

          @Override
          Member<Pair<L, R>, K, T> admit(Held<R> own, L partner, boolean reports) {
            return selector.admit(new Pair<>(partner, own.row), own.instance, reports);
          }
        };
    left.other = right;
    right.other = left;
    padsAtEnd = left.padsAhead() || right.padsAhead();
    end = padsAtEnd ? Retention.END_OF_INPUT : Timers.NEVER;
  }

  @Override
  public List<Receiver<?>> inputs() {
    return List.of(left, right);
  }

  @Override
  public boolean usesTime() {
    return left.retention.usesTime() || right.retention.usesTime();
  }

  @Override
  public boolean hasTimers() {
    return padsAtEnd || left.retention.hasTimers() || right.retention.hasTimers();
  }

  @Override
  public boolean multiplies() {
    return true;
  }

  @Override
  public void advanceTo(long time) {
    if (end <= time && end != Timers.NEVER) {
      timers.advanceTo(end);
      // Its results sort after those of the partitions' timers, whose keys start with 0 or 1.
      pad(Stream.concat(left.remaining(), right.remaining()), end, new byte[] {2});
      end = Timers.NEVER;
    }
    timers.advanceTo(time);
  }

  /** A row whose padded pair is to enter. */
  private record Unmatched(byte[] place, Runnable pad) {}

  /** Other tasks may have rows for the same timer, so each is stamped with its place. */
  private void pad(Stream<Unmatched> rows, long deadline, byte[] timerKey) {
    for (Unmatched row :
        rows.sorted(Comparator.comparing(Unmatched::place, Arrays::compareUnsigned)).toList()) {
      out.timer(deadline, Sort.by(timerKey, row.place));
      row.pad.run();
    }
    selector.deliver();
  }

  @Override
  public long unfinished() {
    return left.waiting() + right.waiting();
  }

  @Override
  public List<State> state() {
    return List.of(
        Scalar.shared(() -> entered, saved -> entered = Math.max(entered, saved)),
        selector.groups,
        left.partitions,
        left.lasting,
        right.partitions,
        right.lasting,
        timers,
        left.stowedRows(),
        right.stowedRows());
  }

  /** Tells of the pair that stands for a row with no partner. Format 1 has the first two. */
  private enum Padding {
    NONE,
    /** It has entered, and leaves with the row. */
    LIVE,
    /** It enters when the row leaves, unless a partner comes first. */
    OWED
  }

  private static final class Joined<T> extends Held<T> {
    /** Null if the row can have no partner. */
    Object joinKey;

    Padding padding = Padding.NONE;

    /** While its padding is owed, sorts it among the rows of all tasks by when they entered. */
    byte[] place;

    Partner<T> listed;

    Joined(T row) {
      super(row);
    }
  }

  /** A row that the other side can find. */
  private static final class Partner<T> extends Log.Entry<Partner<T>> {
    final Joined<T> held;
    private final Expression<T, ?> split;

    Partner(Joined<T> held, Expression<T, ?> split) {
      super(held.joinKey, held.turn.row());
      this.held = held;
      this.split = split;
      held.listed = this;
    }

    @Override
    protected boolean goesTo(Predicate<Object> owns) {
      return owns.test(split.of(held.row));
    }
  }

  /** One side, whose own rows are A and whose partners are B. */
  private abstract class Half<A, B> extends Keeper<A, Joined<A>> implements Receiver<A> {
    Half<B, A> other;

    private final Side<A> side;
    private final A blank;

    /** The key of the timer whose delivery is next, or null if that is an arrival's. */
    private byte[] timerKey;

    private final Codec<Partner<A>> codec =
        new Codec<>(
            (partner, state) -> saveRow(partner.held, state),
            state -> new Partner<>(restoreRow(null, state), inflow.split()));

    /** The rows that never leave, which no partition has. */
    private final Log<Partner<A>> lasting = new Log<>(codec);

    /** The rows that have entered, by key. */
    private final Log<Partner<A>> index;

    Half(Side<A> side, Inflow<A> inflow, boolean isRight) {
      super(side.retention(), inflow, 0, timers, isRight, out);
      this.side = side;
      this.index = side.retention().rowsLeave() ? new Log<>(codec) : lasting;
      this.blank = side.blank().get();
    }

    abstract boolean holds(A own, B partner);

    abstract Member<Pair<L, R>, K, T> admit(Held<A> own, B partner, boolean reports);

    @Override
    public void onRow(A row, long time) {
      now = time;
      timerKey = null;
      if (padsAtEnd) {
        end = Retention.endAfter(time);
      }
      Joined<A> x = new Joined<>(row);
      WindowPartition<A, Joined<A>> partition = arrive(x, time);
      Object key = side.key().of(row);
      x.joinKey = key == null ? null : Scoped.of(x.instance, key);
      finish(partition);
    }

    @Override
    protected Turn nextTurn() {
      return new Turn(++entered, 0);
    }

    @Override
    protected void onTimer(long deadline, byte[] sortableKey) {
      now = deadline - 1;
      timerKey = sortableKey;
      out.timer(deadline, sortableKey);
    }

    @Override
    protected void onDelivery(List<Move<Joined<A>>> moves) {
      boolean mustPad = padsAhead();
      for (Move<Joined<A>> move : moves) {
        if (mustPad && !move.enters()) {
          mustPad = false;
          padLeaving(moves);
        }
        if (move.enters()) {
          list(move.held());
        } else if (move.held().listed != null) {
          index.remove(move.held().listed);
        }
        pair(move.held(), move.enters(), move.silent() || !side.triggers());
        if (pairs.perEntry()) {
          selector.deliver();
        }
      }
      selector.deliver();
    }

    /** Whether padded pairs enter just before their rows leave. */
    boolean padsAhead() {
      return side.waits() && selection.takes(true);
    }

    private void padLeaving(List<Move<Joined<A>>> moves) {
      selector.deliver();
      if (timerKey != null && retention instanceof Sliding) {
        pad(unmatched(moves.stream().map(Move::held)), now + 1, timerKey);
        return;
      }
      for (Move<Joined<A>> move : moves) {
        if (!move.enters() && move.held().padding == Padding.OWED) {
          enterPadded(move.held());
        }
      }
      selector.deliver();
    }

    Stream<Unmatched> remaining() {
      return unmatched(index.stream().map(partner -> partner.held));
    }

    private Stream<Unmatched> unmatched(Stream<Joined<A>> rows) {
      return rows.filter(x -> x.padding == Padding.OWED)
          .map(x -> new Unmatched(x.place, () -> enterPadded(x)));
    }

    /** Gives the row a new turn, since its pair is the latest to enter. */
    private void enterPadded(Joined<A> x) {
      change(x);
      x.padding = Padding.LIVE;
      x.turn = nextTurn();
      selector.add(admit(x, other.blank, true), true, false, x.turn);
      if (!selection.combines()) {
        selector.deliver();
      }
    }

    /** Lists a row that can have no partner only if the end of the input must find it. */
    private void list(Joined<A> x) {
      if (x.joinKey != null || side.waits()) {
        index.add(new Partner<>(x, inflow.split()));
      }
    }

    /** All the rows of one key were on one task, where their turns give their order. */
    @Override
    protected void onRestored(Stream<Joined<A>> rows) {
      rows.filter(x -> x.turn != null)
          .sorted(Comparator.comparing(x -> x.turn))
          .forEachOrdered(this::list);
    }

    @Override
    protected void saveExtras(Joined<A> x, StateWriter state) {
      Scoped.save(x.joinKey, state);
      state.count(x.padding.ordinal());
      if (x.padding == Padding.OWED) {
        state.bytes(x.place);
      }
    }

    @Override
    protected Joined<A> restoreExtras(A row, Object instance, StateReader state) {
      Joined<A> x = new Joined<>(row);
      x.joinKey = Scoped.restore(state);
      x.padding = Padding.values()[state.count()];
      if (x.padding == Padding.OWED) {
        x.place = state.bytes();
      }
      return x;
    }

    private void pair(Joined<A> x, boolean enters, boolean silent) {
      boolean reports = enters ? side.triggers() : !silent && selection.takes(false);
      if (enters && side.waits()) {
        x.padding = Padding.OWED;
        x.place = Sort.by(Sort.ascending(now), out.arrival(), Sort.ascending(x.turn.row()));
      }
      if (!reports && (enters || !selection.aggregates() || pairs.totals())) {
        return;
      }
      if (x.padding == Padding.LIVE) {
        selector.add(admit(x, other.blank, false), false, true, x.turn);
      }
      boolean isAlone = true;
      Partner<B> oldest = x.joinKey == null ? null : other.index.oldestOf(x.joinKey);
      for (Partner<B> next = oldest; next != null; next = next.next()) {
        Joined<B> y = next.held;
        if (matches(x.row, y.row, reports)) {
          isAlone = false;
          if (enters) {
            match(x);
            other.match(y);
          }
          selector.add(admit(x, y.row, reports), enters, silent, turnOf(x, y));
        }
      }
      if (isAlone && side.outer() && (!side.waits() || !enters && x.padding != Padding.NONE)) {
        x.padding = enters ? Padding.LIVE : Padding.NONE;
        selector.add(admit(x, other.blank, reports), enters, silent, enters ? x.turn : null);
      }
    }

    private void match(Joined<A> x) {
      if (x.padding == Padding.OWED) {
        change(x);
        x.padding = Padding.NONE;
      }
    }

    @Override
    protected void change(Joined<A> x) {
      super.change(x);
      if (x.listed != null) {
        index.change(x.listed);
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
