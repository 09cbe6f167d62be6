package cqlgen.runtime.operator;

import cqlgen.runtime.state.StateReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * Aggregates over windows that start at an event. Each slice starts one window, so deadlines are
 * set in the order that they fall due, and a queue does the work of a heap.
 */
final class TimeAggregate<I, K, P extends Partial<I, P>, O> extends Aggregate<I, K, P, O> {
  record Spec<T>(long size, long advance) implements Window<T> {
    @Override
    public <K, P extends Partial<T, P>, O> Operator open(
        Aggregation<T, K, P, O> aggregation, Output<O> out) {
      return new TimeAggregate<>(this, aggregation, out);
    }
  }

  private record Timer<G>(long start, G group) {}

  private final Spec<I> window;

  private final ArrayDeque<Timer<Group<I, K, P>>> timers = new ArrayDeque<>();

  private long deadline = Long.MAX_VALUE;

  private TimeAggregate(Spec<I> window, Aggregation<I, K, P, O> aggregation, Output<O> out) {
    super(aggregation, out);
    this.window = window;
  }

  @Override
  public void onRow(I row, long time) {
    Group<I, K, P> group = groupOf(row);
    if (group.isEmpty() || time >= group.newestStart() + window.advance()) {
      group.startSlice(time, out.hold());
      timers.addLast(new Timer<>(time, group));
      deadline = Math.min(deadline, time + window.size());
    }
    group.add(row);
  }

  @Override
  public boolean usesTime() {
    return true;
  }

  @Override
  public void advanceTo(long time) {
    while (deadline <= time && !timers.isEmpty()) {
      long start = deadline - window.size();
      for (Group<I, K, P> group : takeDue(start)) {
        out.timer(deadline, group.sortableKey());
        close(group, start, deadline);
        advance(group);
      }
      schedule();
    }
  }

  @Override
  public void restore(List<StateReader> parts, Predicate<Object> owns) {
    super.restore(parts, owns);
    groups.stream()
        .flatMap(group -> group.starts().mapToObj(start -> new Timer<>(start, group)))
        .sorted(Comparator.comparingLong(Timer::start))
        .forEachOrdered(timers::addLast);
    schedule();
  }

  private void schedule() {
    deadline = timers.isEmpty() ? Long.MAX_VALUE : timers.peekFirst().start() + window.size();
  }

  private List<Group<I, K, P>> takeDue(long start) {
    List<Group<I, K, P>> due = new ArrayList<>();
    while (!timers.isEmpty() && timers.peekFirst().start() == start) {
      due.add(timers.removeFirst().group());
    }
    due.sort(Group.BY_KEY);
    return due;
  }
}
