package cqlgen.runtime.operator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Holds the rows of one instant, and passes on the first of them, in order, once it is over. */
public final class Top<T> implements Operator, Receiver<T> {
  private static final byte[] NO_KEY = {};

  private record Ranked<T>(byte[] order, T row) {}

  private final Expression<T, byte[]> order;
  private final long limit;
  private final Output<T> out;

  private List<Ranked<T>> rows = new ArrayList<>();
  private Holds.Hold hold;
  private long deadline;

  /** Rows sort stably by the unsigned bytes of {@code order}. A limit of 0 keeps them all. */
  public Top(Expression<T, byte[]> order, long limit, Output<T> out) {
    this.order = order;
    this.limit = limit == 0 ? Long.MAX_VALUE : limit;
    this.out = out;
  }

  @Override
  public List<Receiver<?>> inputs() {
    return List.of(this);
  }

  @Override
  public void onRow(T row, long time) {
    Ranked<T> ranked = new Ranked<>(order.of(row), row);
    if (rows.isEmpty()) {
      hold = out.hold();
      deadline = time + 1;
    }
    rows.add(ranked);
    if (rows.size() / 2 >= limit) {
      cut();
    }
  }

  private void cut() {
    rows.sort((a, b) -> Arrays.compareUnsigned(a.order(), b.order()));
    if (rows.size() > limit) {
      rows.subList((int) limit, rows.size()).clear();
    }
  }

  @Override
  public boolean usesTime() {
    return true;
  }

  @Override
  public boolean multiplies() {
    return true;
  }

  @Override
  public void advanceTo(long time) {
    if (rows.isEmpty() || time < deadline) {
      return;
    }
    cut();
    out.timer(deadline, NO_KEY);
    rows.forEach(ranked -> out.emit(ranked.row()));
    rows = new ArrayList<>();
    hold.release();
  }
}
