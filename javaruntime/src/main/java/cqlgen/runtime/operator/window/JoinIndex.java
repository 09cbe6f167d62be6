package cqlgen.runtime.operator.window;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lists the rows of one side of a join by key, in the order that they entered. */
final class JoinIndex<T> {
  static final class Joined<T> extends Held<T> {
    /** Null if the row can have no partner. */
    Object joinKey;

    /** Whether it entered with no partner, so that a padded pair stands for it. */
    boolean isPadded;

    Joined<T> next;
    private Joined<T> previous;
    private Chain<T> chain;

    Joined(T row) {
      super(row);
    }
  }

  private static final class Chain<T> {
    Joined<T> oldest;
    Joined<T> newest;
  }

  private final Map<Object, Chain<T>> byKey = new HashMap<>();

  Joined<T> oldestOf(Object joinKey) {
    Chain<T> chain = byKey.get(joinKey);
    return chain == null ? null : chain.oldest;
  }

  /** All the rows, those of each key in order. */
  List<Joined<T>> rows() {
    List<Joined<T>> rows = new ArrayList<>();
    for (Chain<T> chain : byKey.values()) {
      for (Joined<T> x = chain.oldest; x != null; x = x.next) {
        rows.add(x);
      }
    }
    return rows;
  }

  void add(Joined<T> x) {
    if (x.joinKey == null) {
      return;
    }
    x.chain = byKey.computeIfAbsent(x.joinKey, key -> new Chain<>());
    x.previous = x.chain.newest;
    if (x.previous == null) {
      x.chain.oldest = x;
    } else {
      x.previous.next = x;
    }
    x.chain.newest = x;
  }

  void remove(Joined<T> x) {
    if (x.joinKey == null) {
      return;
    }
    if (x.previous == null) {
      x.chain.oldest = x.next;
    } else {
      x.previous.next = x.next;
    }
    if (x.next == null) {
      x.chain.newest = x.previous;
    } else {
      x.next.previous = x.previous;
    }
    if (x.chain.oldest == null) {
      byKey.remove(x.joinKey);
    }
  }
}
