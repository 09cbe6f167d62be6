package cqlgen.runtime.operator.window;

import static cqlgen.runtime.state.Slab.NONE;

import cqlgen.runtime.operator.Output;

/** Aggregates over a count of events. A slice is one advance of them. */
final class TupleAggregate<I, K, P extends Partial<I, P>, O> extends Aggregate<I, K, P, O> {
  private final long size;
  private final long step;

  TupleAggregate(long size, long step, Aggregation<I, K, P, O> aggregation, Output<O> out) {
    super(aggregation, out);
    this.size = size;
    this.step = step;
  }

  @Override
  public void onRow(I row, long time) {
    int group = groupOf(row);
    if (group == NONE) {
      group = groups.begin(0);
    } else if (groups.events(group) - groups.newestStart(group) == step) {
      groups.startSlice(group, groups.events(group));
    }
    groups.add(group, row);
    if (held(group) == size) {
      close(group);
      groups.dropOldestSlice(group);
    }
  }

  @Override
  public long unfinished() {
    return groups.all().mapToLong(this::held).sum();
  }

  private long held(int group) {
    return groups.events(group) - groups.oldestStart(group);
  }
}
