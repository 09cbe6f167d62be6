package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Expression;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.Unary;
import cqlgen.runtime.state.Codec;
import cqlgen.runtime.state.Log;
import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.Scalar;
import cqlgen.runtime.state.State;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import cqlgen.runtime.state.Table;
import cqlgen.runtime.value.Turn;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A {@link Window} cut down for speed. It serves a sliding retention without partitions whose only
 * results are those of its arrivals, so it needs no timers or deliveries and keeps no rows.
 */
public final class Rolling<I, K, T extends Savable, O> implements Unary<I> {
  /** A row's share of its group. Its time is what it slides by. */
  private static final class Kept<T extends Savable> extends Log.Entry<Kept<T>> {
    final RollingGroup<T> group;
    final Share<T> share;
    final long turn;

    Kept(RollingGroup<T> group, Share<T> share, long turn, long at) {
      super(null, at);
      this.group = group;
      this.share = share;
      this.turn = turn;
    }

    @Override
    protected boolean goesTo(Predicate<Object> owns) {
      return group != null;
    }
  }

  private final Sliding<I> retention;
  private final Selection<I, K, T, O> selection;
  private final Expression<I, ?> split;
  private final Output<O> out;
  private final Table<RollingGroup<T>> groups;
  private final Log<Kept<T>> shares;
  private final Consumer<Kept<T>> leave = this::leave;
  private long arrivals;

  /** Tasks share out the rows by {@code split}. */
  public Rolling(
      Sliding<I> retention,
      Selection<I, K, T, O> selection,
      Expression<I, ?> split,
      Output<O> out) {
    this.retention = retention;
    this.selection = selection;
    this.split = split;
    this.out = out;
    this.groups = new Table<>(RollingGroup.codec(selection));
    this.shares = new Log<>(new Codec<>(this::save, this::restore), out::hold);
  }

  @Override
  public void onRow(I row, long time) {
    long at = retention.usesTime() ? time : retention.attributeOf(row);
    arrivals++;
    if (retention.countsRows()) {
      at = arrivals;
    }
    shares.expire(at, retention.size, leave);
    Member<I, K, T> member = selection.admit(row, retention.instance.of(row));
    if (member == null) {
      return;
    }
    T total = enter(member, at).total;
    if (selection.having == null || selection.having.of(row, member.key, total)) {
      out.emit(selection.items.of(row, member.key, total));
    }
  }

  private RollingGroup<T> enter(Member<I, K, T> member, long at) {
    Object name = Scoped.of(member.instance, member.key);
    RollingGroup<T> group = groups.get(name);
    if (group == null) {
      group = new RollingGroup<>(name, split.of(member.row), selection.totals.get());
      groups.add(group);
    }
    member.share.addTo(group.total, new Turn(arrivals, 0));
    group.rows++;
    if (retention.rowsLeave()) {
      shares.add(new Kept<>(group, member.share, arrivals, at));
    }
    return group;
  }

  private void leave(Kept<T> kept) {
    groups.change(kept.group);
    if (--kept.group.rows == 0) {
      groups.remove(kept.group);
    } else {
      kept.share.removeFrom(kept.group.total, new Turn(kept.turn, 0));
    }
  }

  @Override
  public boolean usesTime() {
    return retention.usesTime();
  }

  @Override
  public void advanceTo(long time) {
    if (retention.usesTime()) {
      shares.expire(time, retention.size, leave);
    }
  }

  /** Turns are compared only within a group, so those of several tasks may clash. */
  @Override
  public List<State> state() {
    return List.of(
        Scalar.shared(() -> arrivals, saved -> arrivals = Math.max(arrivals, saved)),
        groups,
        shares);
  }

  private void save(Kept<T> kept, StateWriter state) {
    Scoped.save(kept.group.key, state);
    kept.share.save(state);
    state.number(kept.turn);
    state.number(kept.time);
  }

  private Kept<T> restore(StateReader state) {
    RollingGroup<T> group = groups.get(Scoped.restore(state));
    return new Kept<>(group, selection.restoreShare(state), state.number(), state.number());
  }
}
