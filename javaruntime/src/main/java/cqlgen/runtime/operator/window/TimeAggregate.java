package cqlgen.runtime.operator.window;

import static cqlgen.runtime.state.Slab.NONE;

import cqlgen.runtime.operator.Output;
import cqlgen.runtime.state.KeyTable.Handle;
import cqlgen.runtime.state.Timers;

/** Aggregates over windows that start at an event. Each slice starts one, and has its timer. */
final class TimeAggregate<I, K, P extends Partial<I, P>, O> extends Aggregate<I, K, P, O> {
  private final long size;
  private final long step;
  private final Timers<Handle> timers = new Timers<>(Handle::compareTo, this::end);

  TimeAggregate(long size, long step, Aggregation<I, K, P, O> aggregation, Output<O> out) {
    super(aggregation, out);
    this.size = size;
    this.step = step;
  }

  @Override
  public void onRow(I row, long time) {
    int group = groupOf(row);
    if (group == NONE) {
      group = groups.begin(time);
      setTimer(group, time);
    } else if (time >= groups.newestStart(group) + step) {
      groups.startSlice(group, time);
      setTimer(group, time);
    }
    groups.add(group, row);
  }

  @Override
  public void resume(int group) {
    groups.starts(group).forEach(start -> setTimer(group, start));
  }

  private void setTimer(int group, long start) {
    timers.set(new Timers.Timer<>(groups.handle(group)), start + size);
  }

  @Override
  public boolean usesTime() {
    return true;
  }

  @Override
  public void advanceTo(long time) {
    timers.advanceTo(time);
  }

  private void end(Handle group, long deadline) {
    closeOnTime(group.id, deadline, deadline - size, deadline);
    groups.dropOldestSlice(group.id);
  }
}
