package cqlgen.runtime.operator.window;

import static cqlgen.runtime.state.Slab.NONE;

import cqlgen.runtime.operator.Condition;
import cqlgen.runtime.operator.Output;

/** Aggregates from an opening event to a closing one. A group exists only while it is open. */
final class BatchAggregate<I, K, P extends Partial<I, P>, O> extends Aggregate<I, K, P, O> {
  private final Condition<I> opens;
  private final Condition<I> closes;

  BatchAggregate(
      Condition<I> opens, Condition<I> closes, Aggregation<I, K, P, O> aggregation, Output<O> out) {
    super(aggregation, out);
    this.opens = opens;
    this.closes = closes;
  }

  @Override
  public void onRow(I row, long time) {
    int group = groupOf(row);
    if (group == NONE) {
      if (!opens.holds(row)) {
        return;
      }
      group = groups.begin(0);
    }
    groups.add(group, row);
    if (closes.holds(row)) {
      close(group);
      groups.dropOldestSlice(group);
    }
  }

  @Override
  public long unfinished() {
    return groups.all().mapToLong(groups::events).sum();
  }
}
