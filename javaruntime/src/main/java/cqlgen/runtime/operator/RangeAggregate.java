package cqlgen.runtime.operator;

import java.util.ArrayList;
import java.util.List;

/** Aggregates over windows on a grid. All groups close together, so they share one deadline. */
final class RangeAggregate<I, K, P extends Partial<I, P>, O> extends Aggregate<I, K, P, O> {
  record Spec<T>(long size, long advance) implements Window<T> {
    @Override
    public <K, P extends Partial<T, P>, O> Operator open(
        Aggregation<T, K, P, O> aggregation, Output<O> out) {
      return new RangeAggregate<>(this, aggregation, out);
    }
  }

  private final Spec<I> window;

  /** Sorted by key, but for the groups that began after the last deadline. */
  private final List<Group<I, K, P>> live = new ArrayList<>();

  private long deadline;

  private RangeAggregate(Spec<I> window, Aggregation<I, K, P, O> aggregation, Output<O> out) {
    super(aggregation, out);
    this.window = window;
  }

  @Override
  public void onRow(I row, long time) {
    Group<I, K, P> group = groupOf(row);
    if (group.isEmpty()) {
      live.add(group);
      deadline = gridAtOrBefore(time - window.size()) + window.advance() + window.size();
    }
    if (group.isEmpty() || time >= group.newestStart() + window.advance()) {
      group.startSlice(gridAtOrBefore(time), out.hold());
    }
    group.add(row);
  }

  @Override
  public boolean usesTime() {
    return true;
  }

  @Override
  public void advanceTo(long time) {
    for (; deadline <= time && !live.isEmpty(); deadline += window.advance()) {
      long start = deadline - window.size();
      live.sort(Group.BY_KEY);
      for (Group<I, K, P> group : live) {
        out.timer(deadline, group.sortableKey());
        close(group, start, deadline);
        if (group.oldestStart() == start) {
          advance(group);
        }
      }
      live.removeIf(Group::isEmpty);
    }
  }

  private long gridAtOrBefore(long time) {
    return time - Math.floorMod(time, window.advance());
  }
}
