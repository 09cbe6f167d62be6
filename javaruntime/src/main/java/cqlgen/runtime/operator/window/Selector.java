package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.Pairing;
import cqlgen.runtime.operator.window.Selection.Read;
import cqlgen.runtime.operator.window.Selection.Yield;
import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.Table;
import cqlgen.runtime.state.Timers;
import cqlgen.runtime.value.Overflow;
import cqlgen.runtime.value.Turn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns deliveries into results. */
public final class Selector<R, K, T extends Savable, O> {
  /** An entry, and what comes of it if it is a candidate. */
  private final class Change {
    Member<R, K, T> member;
    RollingGroup<T> group;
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

  /** A group lives while rows are in its aggregates, or a delivery has entries for it. */
  public final Table<RollingGroup<T>> groups;

  private final Selection<R, K, T, O> selection;
  private final Pairing.Items<R, Object, Object> routing;
  private final Output<O> out;

  private List<Change> changes = new ArrayList<>();
  private List<Change> candidates = new ArrayList<>();

  /** How many changes come before the first row that enters, or -1. */
  private int firstEntering = -1;

  /** The deadline of the timer whose delivery this task shares with others, if it does. */
  private long sharedDeadline = Timers.NEVER;

  /** The routing gives the key by which tasks share out a row of an instance. */
  public Selector(
      Selection<R, K, T, O> selection, Pairing.Items<R, Object, Object> routing, Output<O> out) {
    this.routing = routing;
    this.selection = selection;
    this.out = out;
    this.groups = new Table<>(RollingGroup.codec(selection));
  }

  /** Gives null for a row that is passed over. */
  public Member<R, K, T> admit(R row, Object instance, boolean reportsOverflow) {
    try {
      return selection.admit(row, instance);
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
  public void add(Member<R, K, T> member, boolean enters, boolean silent, Turn turn) {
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
      groups.change(change.group);
    } else if (selection.rows != Yield.EACH_ENTRY) {
      change.group = groupOf(member);
    }
    changes.add(change);
    if (!silent && selection.takes(enters)) {
      nominate(change);
    }
  }

  private RollingGroup<T> groupOf(Member<R, K, T> member) {
    Object name = Scoped.of(member.instance, member.key);
    RollingGroup<T> group = groups.get(name);
    if (group == null) {
      group =
          selection.aggregates()
              ? new RollingGroup<>(
                  name, routing.of(member.row, member.instance), selection.totals.get())
              : new RollingGroup<>(name, null, null);
      groups.add(group);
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
  public void deliver() {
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
          groups.remove(change.group);
        }
      }
    }
    changes = Keeper.emptied(changes);
    candidates = Keeper.emptied(candidates);
    firstEntering = -1;
    sharedDeadline = Timers.NEVER;
  }

  private void apply() {
    int before =
        switch (selection.reads) {
          case BEFORE_DELIVERY -> 0;
          case BEFORE_ENTERING -> firstEntering < 0 ? changes.size() : firstEntering;
          case AT_ENTRY, AFTER_DELIVERY -> changes.size();
        };
    apply(0, before);
    if (selection.reads != Read.AT_ENTRY) {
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
      if (change.isCandidate && selection.reads == Read.AT_ENTRY) {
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

  private <V> V read(Selection.Reading<R, K, T, V> reading, Change candidate) {
    Member<R, K, T> member = candidate.member;
    T total = candidate.group == null ? null : candidate.group.total;
    return reading.of(member.row, member.key, total);
  }

  private void dropRepeats() {
    Set<Object> seen = new HashSet<>();
    for (Change candidate : candidates) {
      if (candidate.result != null && !seen.add(selection.identity.of(candidate.result))) {
        candidate.result = null;
      }
    }
  }

  private void emit() {
    if (selection.identity != null) {
      dropRepeats();
    }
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
    if (sharedDeadline != Timers.NEVER) {
      out.timer(sharedDeadline, Sort.by(Sort.ascending(isResult), candidate.sortableKey()));
    }
  }
}
