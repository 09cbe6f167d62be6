package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.window.Selection.Moment;
import cqlgen.runtime.operator.window.Selection.Yield;
import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import cqlgen.runtime.value.Overflow;
import cqlgen.runtime.value.Turn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** Turns deliveries into results. */
final class Selector<L, R, K, T extends Savable, O> {
  /** A group lives while rows are in its aggregates, or a delivery has entries for it. */
  static final class Group<T> {
    final Object name;
    final T total;

    /** The key by which its rows are routed. */
    final Object route;

    long rows;

    /** Its place among the candidates of the delivery, or -1. */
    int candidate = -1;

    private byte[] sortableKey;

    Group(Object name, Object route, T total) {
      this.route = route;
      this.name = name;
      this.total = total;
    }
  }

  /** An entry, and what comes of it if it is a candidate. */
  private final class Change {
    Member<L, R, K, T> member;
    Group<T> group;
    boolean enters;
    boolean isCandidate;

    /** Null if the aggregates stay as they are. */
    Turn turn;

    O result;
    byte[] order;
    String overflow;

    byte[] sortableKey() {
      if (group.sortableKey == null) {
        group.sortableKey = Sort.ascending(member.key);
      }
      return group.sortableKey;
    }
  }

  private final Selection<L, R, K, T, O> selection;
  private final Function<Member<L, R, K, T>, Object> routing;
  private final Output<O> out;
  private final Map<Object, Group<T>> groups = new HashMap<>();

  private List<Change> changes = new ArrayList<>();
  private List<Change> candidates = new ArrayList<>();

  /** How many changes come before the first row that enters, or -1. */
  private int firstEntering = -1;

  /** The deadline of the timer whose delivery this task shares with others, if it does. */
  private long sharedDeadline = Deadlines.NEVER;

  Selector(
      Selection<L, R, K, T, O> selection,
      Function<Member<L, R, K, T>, Object> routing,
      Output<O> out) {
    this.routing = routing;
    this.selection = selection;
    this.out = out;
  }

  /** Gives null for rows that are passed over. */
  Member<L, R, K, T> admit(L left, R right, Object instance, boolean reportsOverflow) {
    try {
      if (selection.where != null && !selection.where.holds(left, right)) {
        return null;
      }
      K key = selection.key == null ? null : selection.key.of(left, right);
      Share<T> share = selection.aggregates() ? selection.share.of(left, right) : null;
      return new Member<>(left, right, instance, key, share);
    } catch (Overflow overflow) {
      if (reportsOverflow) {
        out.overflow(overflow.getMessage());
      }
      return null;
    }
  }

  /**
   * Adds an entry to the delivery. With no member it is passed over, and with no turn not counted.
   */
  void add(Member<L, R, K, T> member, boolean enters, boolean silent, Turn turn) {
    if (enters && firstEntering < 0) {
      firstEntering = changes.size();
    }
    if (member == null) {
      return;
    }
    Change change = new Change();
    change.member = member;
    change.enters = enters;
    if (selection.aggregates()) {
      change.turn = turn;
      change.group = member.group == null ? groupOf(member) : member.group;
      member.group = change.group;
    } else if (selection.rows != Yield.EACH_ENTRY) {
      change.group = groupOf(member);
    }
    changes.add(change);
    if (!silent && selection.takes(enters)) {
      nominate(change);
    }
  }

  private Group<T> groupOf(Member<L, R, K, T> member) {
    Object name = Scoped.of(member.instance, member.key);
    Group<T> group = groups.get(name);
    if (group == null) {
      group =
          selection.aggregates()
              ? new Group<>(name, routing.apply(member), selection.totals.get())
              : new Group<>(name, null, null);
      groups.put(name, group);
    }
    return group;
  }

  private void nominate(Change change) {
    change.isCandidate = true;
    if (selection.rows == Yield.EACH_ENTRY) {
      candidates.add(change);
    } else if (change.group.candidate >= 0) {
      candidates.set(change.group.candidate, change).isCandidate = false;
    } else {
      change.group.candidate = candidates.size();
      candidates.add(change);
    }
  }

  /**
   * Says that the next delivery is a timer's, of which other tasks have other groups. Its results
   * are then stamped by their groups' keys.
   */
  void share(long deadline) {
    sharedDeadline = deadline;
  }

  /** Applies the entries that were added, and hands on their results. */
  void deliver() {
    apply();
    if (selection.rows == Yield.EACH_GROUP) {
      candidates.sort((a, b) -> Arrays.compareUnsigned(a.sortableKey(), b.sortableKey()));
    }
    for (Change candidate : candidates) {
      if (candidate.overflow != null) {
        stamp(candidate, false);
        out.overflow(candidate.overflow);
      }
    }
    emit();
    for (Change change : changes) {
      if (change.group != null) {
        change.group.candidate = -1;
        if (change.group.rows == 0) {
          groups.remove(change.group.name);
        }
      }
    }
    changes = Keeper.emptied(changes);
    candidates = Keeper.emptied(candidates);
    firstEntering = -1;
    sharedDeadline = Deadlines.NEVER;
  }

  private void apply() {
    int before =
        switch (selection.reads) {
          case BEFORE_DELIVERY -> 0;
          case BEFORE_ENTERING -> firstEntering < 0 ? changes.size() : firstEntering;
          case AT_ENTRY, AFTER_DELIVERY -> changes.size();
        };
    apply(0, before);
    if (selection.reads != Moment.AT_ENTRY) {
      for (Change candidate : candidates) {
        compute(candidate);
      }
    }
    apply(before, changes.size());
  }

  private void apply(int from, int to) {
    for (int i = from; i < to; i++) {
      Change change = changes.get(i);
      if (change.turn != null && change.enters) {
        change.member.share.addTo(change.group.total, change.turn);
        change.group.rows++;
      } else if (change.turn != null) {
        change.member.share.removeFrom(change.group.total, change.turn);
        change.group.rows--;
      }
      if (change.isCandidate && selection.reads == Moment.AT_ENTRY) {
        compute(change);
      }
    }
  }

  private void compute(Change candidate) {
    try {
      if (selection.having == null || read(selection.having, candidate)) {
        O result = read(selection.items, candidate);
        candidate.order = selection.order == null ? null : read(selection.order, candidate);
        candidate.result = result;
      }
    } catch (Overflow overflow) {
      candidate.overflow = overflow.getMessage();
    }
  }

  private <V> V read(Selection.Reading<L, R, K, T, V> reading, Change candidate) {
    Member<L, R, K, T> member = candidate.member;
    T total = candidate.group == null ? null : candidate.group.total;
    return reading.of(member.left, member.right, member.key, total);
  }

  private void emit() {
    if (selection.order != null) {
      candidates.sort((a, b) -> Arrays.compareUnsigned(a.order, b.order));
    }
    long emitted = 0;
    for (Change candidate : candidates) {
      if (candidate.result != null && emitted++ < selection.limit) {
        stamp(candidate, true);
        out.emit(candidate.result);
      }
    }
  }

  /** All overflows of a shared delivery come before all its results. */
  private void stamp(Change candidate, boolean isResult) {
    if (sharedDeadline != Deadlines.NEVER) {
      out.timer(sharedDeadline, Sort.by(Sort.ascending(isResult), candidate.sortableKey()));
    }
  }

  /** Between deliveries, the only groups are those with rows in their aggregates. */
  void save(StateWriter state) {
    state.each(
        groups.values(),
        group -> {
          Scoped.save(group.name, state);
          state.value(group.route);
          state.number(group.rows);
          group.total.save(state);
        });
  }

  void restore(StateReader state, Predicate<Object> owns) {
    state.each(
        () -> {
          Group<T> group =
              new Group<>(Scoped.restore(state), state.value(), selection.totals.get());
          group.rows = state.number();
          group.total.restore(state);
          if (owns.test(group.route)) {
            groups.put(group.name, group);
          }
        });
  }
}
