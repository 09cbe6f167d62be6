package cqlgen.runtime.value;

import java.util.Collection;
import java.util.Comparator;
import java.util.SortedSet;
import java.util.TreeSet;

/** Where values leave in any order, all are kept sorted. */
final class TreeExtreme<T> extends Extreme<T> {
  private final SortedSet<Entry<T>> entries;

  TreeExtreme(boolean skipsNull, Comparator<Entry<T>> rank) {
    super(skipsNull);
    entries = new TreeSet<>(rank);
  }

  @Override
  Collection<Entry<T>> entries() {
    return entries;
  }

  @Override
  void insert(Entry<T> entry) {
    entries.add(entry);
  }

  @Override
  void delete(Entry<T> entry) {
    entries.remove(entry);
  }

  @Override
  Entry<T> best() {
    return entries.isEmpty() ? null : entries.first();
  }
}
