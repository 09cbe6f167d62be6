package cqlgen.runtime.operator;

import java.util.List;

/** Passes on every row. Its streams share its one input, and reach it already in order. */
public final class Union<T> implements Operator, Receiver<T> {
  private final Output<T> out;

  public Union(Output<T> out) {
    this.out = out;
  }

  @Override
  public void onRow(T row, long time) {
    out.emit(row);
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
