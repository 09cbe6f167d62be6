package cqlgen.runtime.value;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;

/** Where values leave in the order they came, only those count that no later one beats. */
final class QueueExtreme<T> extends Extreme<T> {
  private final Comparator<Entry<T>> rank;
  private final Deque<Entry<T>> contenders = new ArrayDeque<>(2);

  QueueExtreme(boolean skipsNull, Comparator<Entry<T>> rank) {
    super(skipsNull);
    this.rank = rank;
  }

  @Override
  Collection<Entry<T>> entries() {
    return contenders;
  }

  @Override
  void insert(Entry<T> entry) {
    while (!contenders.isEmpty() && rank.compare(entry, contenders.getLast()) < 0) {
      contenders.removeLast();
    }
    contenders.addLast(entry);
  }

  @Override
  void delete(Entry<T> entry) {
    if (contenders.getFirst().turn().equals(entry.turn())) {
      contenders.removeFirst();
    }
  }

  @Override
  Entry<T> best() {
    return contenders.peekFirst();
  }
}
