package cqlgen.runtime.operator;

import cqlgen.runtime.state.Codec;
import cqlgen.runtime.state.State;
import cqlgen.runtime.state.Table;
import java.util.List;

/** Passes a row on, unless one with its key has ever passed. */
public final class DistinctForEver<T> implements Unary<T> {
  private final Expression<T, ?> key;
  private final Output<T> out;
  private final Table<Table.Entry<Object>> passed =
      new Table<>(
          new Codec<>(
              (entry, state) -> state.value(entry.key), state -> new Table.Entry<>(state.value())));

  public DistinctForEver(Expression<T, ?> key, Output<T> out) {
    this.key = key;
    this.out = out;
  }

  @Override
  public void onRow(T row, long time) {
    Object own = key.of(row);
    if (!passed.has(own)) {
      passed.add(new Table.Entry<>(own));
      out.emit(row);
    }
  }

  @Override
  public boolean keepsLate() {
    return true;
  }

  @Override
  public List<State> state() {
    return List.of(passed);
  }
}
