package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Factory;
import cqlgen.runtime.state.Packable;
import cqlgen.runtime.state.Slab;
import cqlgen.runtime.state.Sparse;
import cqlgen.runtime.state.StateReader;
import java.util.Arrays;

/**
 * The aggregates of each record of a slab, which start empty. They lie in the record's words if
 * they are a {@link PackedPartial} and fit, and are otherwise an object beside it.
 */
final class Partials<I, P extends Partial<I, P>> {
  private final Factory<P> empty;
  private final Slab records;
  private final int first;
  private final int words;
  private final Sparse<P> objects = new Sparse<>();

  // Words are unpacked into one of these, to be read or to be changed.
  private final P shown;
  private P changed;

  /** They take as many words as {@link #wordsOf} says, from the {@code first} of each record on. */
  Partials(Factory<P> empty, Slab records, int first) {
    this.empty = empty;
    this.records = records;
    this.first = first;
    words = wordsOf(empty);
    shown = empty.get();
    changed = empty.get();
  }

  static int wordsOf(Factory<?> empty) {
    return empty.get() instanceof PackedPartial<?, ?> packed ? packed.words() : 0;
  }

  /** The result must not be changed, and holds only until the next call. */
  P read(int id) {
    return open(id, shown);
  }

  /** Returns aggregates that last. The record must not be changed any more. */
  P export(int id) {
    return open(id, empty.get());
  }

  void add(int id, I row) {
    P partial = open(id, changed);
    partial.add(row);
    keep(id, partial);
  }

  void merge(int id, P later) {
    P partial = open(id, changed);
    partial.merge(later);
    keep(id, partial);
  }

  void restore(int id, StateReader state) {
    P partial = open(id, changed);
    partial.restore(state);
    keep(id, partial);
  }

  private P open(int id, P room) {
    P object = objects.get(id);
    if (object != null) {
      return object;
    }
    if (words > 0) {
      ((Packable) room).unpack(records.words(id), start(id));
      return room;
    }
    object = empty.get();
    objects.put(id, object);
    return object;
  }

  @SuppressWarnings("PMD.CompareObjectsWithEquals") // Any other is the record's own object.
  private void keep(int id, P partial) {
    if (partial != changed) {
      return;
    }
    Packable packable = (Packable) partial;
    if (packable.fits()) {
      packable.pack(records.words(id), start(id));
    } else {
      objects.put(id, partial);
      changed = empty.get();
    }
  }

  private int start(int id) {
    return records.start(id) + first;
  }

  /** Hands a record's aggregates to one that has none, and leaves it empty. */
  void move(int id, Partials<I, P> others, int other) {
    P object = objects.take(id);
    if (object != null) {
      others.objects.put(other, object);
    }
    long[] own = records.words(id);
    System.arraycopy(own, start(id), others.records.words(other), others.start(other), words);
    Arrays.fill(own, start(id), start(id) + words, 0);
  }

  /** Comes before a record is freed. */
  void release(int id) {
    objects.take(id);
  }

  /** Brings the objects of some records into the cache. The result means nothing. */
  long fetch(int[] ids, int from, int to) {
    long sum = 0;
    for (int i = from; i < to && words == 0; i++) {
      P object = objects.get(ids[i]);
      sum += object != null && object.fetch() ? 1 : 0;
    }
    return sum;
  }
}
