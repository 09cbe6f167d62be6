package cqlgen.runtime.operator.join;

import cqlgen.runtime.operator.Expression;
import cqlgen.runtime.operator.Operator;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.Pairing;
import cqlgen.runtime.operator.Receiver;
import cqlgen.runtime.state.Codec;
import cqlgen.runtime.state.Key;
import cqlgen.runtime.state.State;
import cqlgen.runtime.state.Table;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Remembers the keys of its left input, and copies each row of its right one to all, in order. */
public final class Broadcast<L, R, K, O> implements Operator {
  private final Expression<L, K> key;
  private final Pairing<K, R, O> copy;
  private final Output<O> out;
  private final Table<Table.Entry<K>> known =
      new Table<Table.Entry<K>>(
              new Codec<>(
                  (entry, state) -> state.value(entry.key),
                  state -> new Table.Entry<>(state.value())))
          .whenRestored(all -> all.forEach(entry -> sortIn(entry.key)));
  private final SortedMap<byte[], K> ascending = new TreeMap<>(Arrays::compareUnsigned);

  public Broadcast(Expression<L, K> key, Pairing<K, R, O> copy, Output<O> out) {
    this.key = key;
    this.copy = copy;
    this.out = out;
  }

  void onLeft(L row, long time) {
    K found = key.of(row);
    if (found != null && !known.has(found)) {
      known.add(new Table.Entry<>(found));
      sortIn(found);
    }
  }

  private void sortIn(K found) {
    ascending.put(Key.sortable(found), found);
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
  public List<State> state() {
    return List.of(known);
  }
}
