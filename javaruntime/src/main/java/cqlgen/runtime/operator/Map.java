package cqlgen.runtime.operator;

import java.util.List;

/** Computes one row from each row. */
public final class Map<I, O> implements Operator, Receiver<I> {
  private final Expression<I, O> items;
  private final Output<O> out;

  public Map(Expression<I, O> items, Output<O> out) {
    this.items = items;
    this.out = out;
  }

  @Override
  public void onRow(I row, long time) {
    out.emit(items.of(row));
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
