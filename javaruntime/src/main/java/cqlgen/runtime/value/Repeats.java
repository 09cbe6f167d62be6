package cqlgen.runtime.value;

import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.HashMap;
import java.util.Map;

/** Counts how often each key is in a group, so that a DISTINCT aggregate sees it once. */
public final class Repeats implements Savable {
  private final Map<Object, Long> counts = new HashMap<>();

  /** Makes one with no keys. */
  public Repeats() {}

  /** Tells whether the key is new. NULL is a key like any other. */
  public boolean add(Object key) {
    return counts.merge(key, 1L, Long::sum) == 1;
  }

  /** Tells whether the key is gone. */
  public boolean remove(Object key) {
    return counts.computeIfPresent(key, (same, count) -> count == 1 ? null : count - 1) == null;
  }

  @Override
  public void save(StateWriter state) {
    state.each(
        counts.entrySet(),
        entry -> {
          state.value(entry.getKey());
          state.number(entry.getValue());
        });
  }

  @Override
  public void restore(StateReader state) {
    state.each(() -> counts.put(state.value(), state.number()));
  }
}
