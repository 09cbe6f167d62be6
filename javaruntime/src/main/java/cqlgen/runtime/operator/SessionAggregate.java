package cqlgen.runtime.operator;

import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Aggregates each group's events until it has had none for the length of the gap. */
final class SessionAggregate<I, K, P extends Partial<I, P>, O> extends Aggregate<I, K, P, O> {
  record Spec<T>(long gap) implements Window<T> {
    @Override
    public <K, P extends Partial<T, P>, O> Operator open(
        Aggregation<T, K, P, O> aggregation, Output<O> out) {
      return new SessionAggregate<>(gap, aggregation, out);
    }
  }

  private final long gap;

  /** An event moves its group to the back, so the ends are in order. */
  private final Map<Group<I, K, P>, Long> ends = new LinkedHashMap<>(16, 0.75f, true);

  /** No session ends before this. */
  private long deadline = Long.MAX_VALUE;

  private SessionAggregate(long gap, Aggregation<I, K, P, O> aggregation, Output<O> out) {
    super(aggregation, out);
    this.gap = gap;
  }

  @Override
  public void onRow(I row, long time) {
    Group<I, K, P> group = groupOf(row);
    if (group.isEmpty()) {
      group.startSlice(time, out.hold());
    }
    ends.put(group, time + gap);
    deadline = Math.min(deadline, time + gap);
    group.add(row);
  }

  @Override
  public boolean usesTime() {
    return true;
  }

  @Override
  public void advanceTo(long time) {
    while (deadline <= time && !ends.isEmpty()) {
      for (Group<I, K, P> group : takeDue()) {
        out.timer(deadline, group.sortableKey());
        close(group, group.oldestStart(), deadline);
        advance(group);
      }
      schedule();
    }
  }

  private void schedule() {
    deadline = ends.isEmpty() ? Long.MAX_VALUE : ends.values().iterator().next();
  }

  @Override
  public void save(StateWriter state) {
    state.each(
        ends.entrySet(),
        session -> {
          save(session.getKey(), state);
          state.number(session.getValue());
        });
  }

  @Override
  public void restore(List<StateReader> parts, Predicate<Object> owns) {
    List<Map.Entry<Group<I, K, P>, Long>> sessions = new ArrayList<>();
    for (StateReader state : parts) {
      state.each(
          () -> {
            Group<I, K, P> group = restoreGroup(state, owns);
            long end = state.number();
            if (group != null) {
              sessions.add(Map.entry(group, end));
            }
          });
    }
    sessions.sort(Map.Entry.comparingByValue());
    sessions.forEach(session -> ends.put(session.getKey(), session.getValue()));
    schedule();
  }

  private List<Group<I, K, P>> takeDue() {
    List<Group<I, K, P>> due = new ArrayList<>();
    Iterator<Map.Entry<Group<I, K, P>, Long>> sessions = ends.entrySet().iterator();
    while (sessions.hasNext()) {
      Map.Entry<Group<I, K, P>, Long> session = sessions.next();
      if (session.getValue() != deadline) {
        break;
      }
      due.add(session.getKey());
      sessions.remove();
    }
    due.sort(Group.BY_KEY);
    return due;
  }
}
