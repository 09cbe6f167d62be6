package cqlgen.runtime.state;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Entries by key. After a restore, a task has those whose rows come to it. Whoever changes an entry
 * must first have found it by {@link #get} in the same round, or have called {@link #change}.
 */
public final class Table<E extends Table.Entry<?>> extends Index<E> implements State {
  /** What is kept for a key. */
  public static class Entry<K> extends Item<K> {
    int number = Numbered.NONE;

    public Entry(K key) {
      super(key);
    }

    /** Whether a task takes it over. One that several share first drops what is not this task's. */
    protected boolean goesTo(Predicate<Object> owns) {
      return owns.test(key);
    }
  }

  private final class All extends Numbered<E> {
    private final Item<?>[] fetched = new Item<?>[Long.SIZE];

    All() {
      super((entry, number) -> entry.number = number);
    }

    @Override
    public void write(int number, StateWriter out) {
      codec.write(get(number), out);
    }

    /** Fetching a few entries at a time halves the cost. */
    @Override
    protected void fetch(int first, long bits) {
      for (int i = 0; i < Long.SIZE; i++) {
        fetched[i] = (bits >>> i & 1) == 0 ? null : get(first + i);
      }
      Table.this.fetch(fetched);
    }
  }

  private final All all = new All();
  private final Codec<E> codec;
  private BiConsumer<E, E> merge = (first, later) -> {};
  private Consumer<List<E>> onRestored = restored -> {};

  /** The codec covers the key too. */
  public Table(Codec<E> codec) {
    this.codec = codec;
  }

  /**
   * Says how an entry takes in one that another task saved with its key. By default it does not.
   */
  public Table<E> merging(BiConsumer<E, E> firstAndLater) {
    merge = firstAndLater;
    return this;
  }

  /** Has all entries shown after a restore, so that what follows from them can be rebuilt. */
  public Table<E> whenRestored(Consumer<List<E>> rebuild) {
    onRestored = rebuild;
    return this;
  }

  /** The entry with a key, or null. It counts as changed. */
  @Override
  public E get(Object key) {
    E entry = super.get(key);
    if (entry != null) {
      change(entry);
    }
    return entry;
  }

  /** Whether a key has an entry, which does not count as changed. */
  public boolean has(Object key) {
    return super.get(key) != null;
  }

  /** Comes before a change of an entry. It need not be in the table. */
  public void change(E entry) {
    if (entry.number != Numbered.NONE) {
      all.change(entry.number);
    }
  }

  @Override
  public void add(E entry) {
    super.add(entry);
    all.add(entry);
  }

  @Override
  public void remove(E entry) {
    all.remove(entry.number);
    super.remove(entry);
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Entries entries() {
    return all;
  }

  @Override
  public void restore(StateReader in, Predicate<Object> owns) {
    int count = in.count();
    // In the order of their hashes, as format 2 has them, they would crowd a growing table.
    reserve(count);
    for (int i = 0; i < count; i++) {
      E entry = codec.read(in);
      if (entry.goesTo(owns)) {
        E first = get(entry.key);
        if (first == null) {
          add(entry);
        } else {
          merge.accept(first, entry);
        }
      }
    }
  }

  @Override
  public void settle() {
    onRestored.accept(stream().toList());
  }
}
