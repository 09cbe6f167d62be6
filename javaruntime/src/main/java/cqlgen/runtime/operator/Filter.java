package cqlgen.runtime.operator;

import java.util.List;

/** Passes on the rows that meet a condition. */
public final class Filter<T> implements Operator, Receiver<T> {
  private final Condition<T> condition;
  private final Output<T> out;

  public Filter(Condition<T> condition, Output<T> out) {
    this.condition = condition;
    this.out = out;
  }

  @Override
  public void onRow(T row, long time) {
    if (condition.holds(row)) {
      out.emit(row);
    }
  }

  @Override
  public List<Receiver<?>> inputs() {
    return List.of(this);
  }

  @Override
  public boolean keepsLate() {
    return true;
  }
}
