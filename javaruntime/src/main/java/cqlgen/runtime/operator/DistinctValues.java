package cqlgen.runtime.operator;

import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.Iterator;
import java.util.LinkedHashMap;

/** The values of one countdistinct in one group, each with the last slice that had it. */
final class DistinctValues<T> {
  private final Expression<T, ?> argument;

  /** In order of access, so the values that leave next come first. */
  private final LinkedHashMap<Object, Long> lastSlice = new LinkedHashMap<>(4, 0.75f, true);

  DistinctValues(Expression<T, ?> argument) {
    this.argument = argument;
  }

  void add(T row, long slice) {
    Object value = argument.of(row);
    if (value != null) {
      lastSlice.put(value, slice);
    }
  }

  void dropSlice(long slice) {
    Iterator<Long> slices = lastSlice.values().iterator();
    while (slices.hasNext() && slices.next() <= slice) {
      slices.remove();
    }
  }

  void save(StateWriter state) {
    state.each(
        lastSlice.entrySet(),
        entry -> {
          state.value(entry.getKey());
          state.number(entry.getValue());
        });
  }

  void restore(StateReader state) {
    state.each(() -> lastSlice.put(state.value(), state.number()));
  }

  long count() {
    return lastSlice.size();
  }
}
