package cqlgen.runtime.operator;

import cqlgen.runtime.state.Key;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Remembers the keys of its left input, and copies each row of its right one to all, in order. */
public final class Broadcast<L, R, K, O> implements Operator {
  private final Expression<L, K> key;
  private final Pairing<K, R, O> copy;
  private final Output<O> out;
  private final Set<K> known = new HashSet<>();
  private final SortedMap<byte[], K> ascending = new TreeMap<>(Arrays::compareUnsigned);

  public Broadcast(Expression<L, K> key, Pairing<K, R, O> copy, Output<O> out) {
    this.key = key;
    this.copy = copy;
    this.out = out;
  }

  void onLeft(L row, long time) {
    remember(key.of(row));
  }

  private void remember(K found) {
    if (found != null && known.add(found)) {
      ascending.put(Key.sortable(found), found);
    }
  }

  void onRight(R row, long time) {
    for (K each : ascending.values()) {
      copy.pair(each, row, out);
    }
  }

  @Override
  public List<Receiver<?>> inputs() {
    return List.of((Receiver<L>) this::onLeft, (Receiver<R>) this::onRight);
  }

  @Override
  public boolean keepsLate() {
    return true;
  }

  @Override
  public boolean multiplies() {
    return true;
  }

  @Override
  public void save(StateWriter state) {
    state.each(ascending.values(), state::value);
  }

  @Override
  public void restore(List<StateReader> parts, Predicate<Object> owns) {
    for (StateReader state : parts) {
      state.each(() -> remember(state.value()));
    }
  }
}
