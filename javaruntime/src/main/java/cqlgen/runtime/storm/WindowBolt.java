package cqlgen.runtime.storm;

import cqlgen.runtime.format.Schema;
import cqlgen.runtime.operator.Expression;
import cqlgen.runtime.operator.Operator;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.window.Inflow;
import cqlgen.runtime.operator.window.Keep;
import cqlgen.runtime.operator.window.Previous;
import cqlgen.runtime.operator.window.Selection;
import cqlgen.runtime.operator.window.Window;
import cqlgen.runtime.state.Key;
import java.util.List;

/**
 * Holds rows for a while, and yields results as they enter and leave. Unless split, one task does.
 */
public final class WindowBolt<I, O> extends OperatorBolt<O> implements SingleInput<I> {
  private static final long serialVersionUID = 1L;

  private final Keep<I> keep;
  private final Selection<I, Previous<I>, ?, ?, O> selection;
  private Window.Lookback<I> lookback = Window.Lookback.none();
  private Expression<I, ?> split = row -> Key.none();
  private boolean sharesTimers;

  public WindowBolt(
      String id, Schema<O> schema, Keep<I> keep, Selection<I, Previous<I>, ?, ?, O> selection) {
    super(id, schema);
    this.keep = keep;
    this.selection = selection;
  }

  /** Lets the selection read the rows at these distances before each. */
  public void lookBack(List<Long> distances, Window.Blank<I> blank) {
    lookback = new Window.Lookback<>(distances, blank);
  }

  /** Tasks share out the instances or the partitions, so each delivery is one task's. */
  public void splitBy(Expression<I, ?> key) {
    split = key;
  }

  /** Tasks share out the groups, and so the deliveries of timers. */
  public void splitByGroup(Expression<I, ?> key) {
    split = key;
    sharesTimers = true;
  }

  @Override
  public Port<I> input() {
    return new Port<>(this, 0, split);
  }

  @Override
  Operator operator(Output<O> out) {
    return new Window<>(
        new Inflow<>(schemaOf(0), split), keep, lookback, selection, sharesTimers, out);
  }
}
