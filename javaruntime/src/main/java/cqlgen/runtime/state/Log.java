package cqlgen.runtime.state;

import cqlgen.runtime.format.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Entries in the order that they came, and by key. Each holds its input's position back until it
 * expires or is removed. After a restore, a task has those whose rows come to it.
 */
public final class Log<E extends Log.Entry<E>> implements State {
  /** Something that came at a time. Null is a key like any other. */
  public abstract static class Entry<E extends Entry<E>> {
    public final Object key;
    public final long time;

    /** Null while it is not in the log. */
    Holds.Hold hold;

    Chain<E> chain;
    E older;
    E newer;
    int number = Numbered.NONE;
    long serial;

    protected Entry(Object key, long time) {
      this.key = key;
      this.time = time;
    }

    /** The next entry with its key, or null. Ask before removing this one. */
    public final E next() {
      return newer;
    }

    /** Counts the entries that came before it. Later state can refer to it by this. */
    public final long serial() {
      return serial;
    }

    /** Whether a task takes it over. */
    protected boolean goesTo(Predicate<Object> owns) {
      return owns.test(key);
    }

    /** Orders the entries of one time that come from different tasks, where that matters. */
    protected byte[] tieBreaker() {
      return NO_TIE_BREAKER;
    }
  }

  /** An entry that adds only a row. */
  public static final class Row<T> extends Entry<Row<T>> {
    public final T value;

    public Row(Object key, T value, long time) {
      super(key, time);
      this.value = value;
    }

    public static <T> Codec<Row<T>> codec(Codec<T> values) {
      return new Codec<>(
          (row, out) -> {
            out.value(row.key);
            values.write(row.value, out);
            out.number(row.time);
          },
          in -> new Row<>(in.value(), values.read(in), in.number()));
    }
  }

  /** The entries of one key. */
  static final class Chain<E> extends Index.Item<Object> {
    E oldest;
    E newest;

    Chain(Object key) {
      super(key);
    }
  }

  /** An entry that has been read, or null for one that goes elsewhere. */
  private record Read<E>(long serial, E entry) {}

  private static final Comparator<Read<?>> BY_SERIAL = Comparator.comparingLong(Read::serial);
  private static final byte[] NO_TIE_BREAKER = {};
  private static final int FEWEST_TO_SWEEP = 64;

  private final Codec<E> codec;
  private final Supplier<Holds.Hold> holds;

  /** Has removed entries too, but not as its oldest. */
  private final Ring<E> entries = new Ring<>();

  private final Numbered<E> all =
      new Numbered<>((entry, number) -> entry.number = number) {
        @Override
        public void write(int number, StateWriter out) {
          E entry = get(number);
          out.number(entry.serial);
          codec.write(entry, out);
        }
      };

  private int size;
  private long added;

  /** Null until a key is looked up. */
  private Index<Chain<E>> chains;

  /** While restoring, what each task saved, oldest first. */
  private final List<List<Read<E>>> restored = new ArrayList<>();

  private Consumer<E> onRestored = entry -> {};

  /** The codec covers key and time too. It may read null for an entry that is another task's. */
  public Log(Codec<E> codec, Supplier<Holds.Hold> holds) {
    this.codec = codec;
    this.holds = holds;
  }

  /** A log that holds no input back. */
  public Log(Codec<E> codec) {
    this(codec, Holds.none());
  }

  public static <T> Log<Row<T>> ofRows(Schema<T> schema, Supplier<Holds.Hold> holds) {
    return new Log<>(Row.codec(Codec.ofRows(schema)), holds);
  }

  /** Has each entry shown after a restore, oldest first. */
  public Log<E> whenRestored(Consumer<E> resume) {
    onRestored = resume;
    return this;
  }

  public int size() {
    return size;
  }

  /** Null if there is none. */
  public E oldest() {
    return size == 0 ? null : entries.get(0);
  }

  /** The oldest entry with a key, or null. */
  public E oldestOf(Object key) {
    if (chains == null) {
      chains = new Index<>();
      stream().forEach(this::link);
    }
    Chain<E> chain = chains.get(key);
    return chain == null ? null : chain.oldest;
  }

  /** All the entries, oldest first. */
  public Stream<E> stream() {
    return entries.stream().filter(entry -> entry.hold != null);
  }

  public void add(E entry) {
    entry.hold = holds.get();
    entry.serial = added++;
    entries.add(entry);
    all.add(entry);
    size++;
    if (chains != null) {
      link(entry);
    }
  }

  private void link(E entry) {
    Chain<E> chain = chains.get(entry.key);
    if (chain == null) {
      chain = new Chain<>(entry.key);
      chain.oldest = entry;
      chains.add(chain);
    } else {
      entry.older = chain.newest;
      chain.newest.newer = entry;
    }
    chain.newest = entry;
    entry.chain = chain;
  }

  /** Comes before a change of what an entry saves. It need not be in the log. */
  public void change(E entry) {
    if (entry.number != Numbered.NONE) {
      all.change(entry.number);
    }
  }

  /** Removes an entry for good, if it is here. */
  public void remove(E entry) {
    if (entry.hold == null) {
      return;
    }
    all.remove(entry.number);
    entry.hold.release();
    entry.hold = null;
    size--;
    if (chains != null) {
      unlink(entry);
    }
    while (entries.size() > size && entries.get(0).hold == null) {
      entries.removeOldest();
    }
    if (entries.size() > 2 * size + FEWEST_TO_SWEEP) {
      entries.removeIf(other -> other.hold == null);
    }
  }

  private void unlink(E entry) {
    Chain<E> chain = entry.chain;
    if (entry.older == null) {
      chain.oldest = entry.newer;
    } else {
      entry.older.newer = entry.newer;
    }
    if (entry.newer == null) {
      chain.newest = entry.older;
    } else {
      entry.newer.older = entry.older;
    }
    entry.older = null;
    entry.newer = null;
    if (chain.oldest == null) {
      chains.remove(chain);
    }
  }

  /** Removes, oldest first, the entries that have had their lifetime, and hands each on. */
  public void expire(long now, long lifetime, Consumer<E> expired) {
    for (E entry = oldest(); entry != null && entry.time + lifetime <= now; entry = oldest()) {
      remove(entry);
      expired.accept(entry);
    }
  }

  /** Drops the entries that have had their lifetime. */
  public void expire(long now, long lifetime) {
    expire(now, lifetime, entry -> {});
  }

  @Override
  public int version() {
    return 2;
  }

  @Override
  public Entries entries() {
    return all;
  }

  @Override
  public void restore(StateReader in, Predicate<Object> owns) {
    restore(in, owns, place -> in.number());
  }

  private void restore(StateReader in, Predicate<Object> owns, IntToLongFunction serialAt) {
    List<Read<E>> read = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      long serial = serialAt.applyAsLong(read.size());
      E entry = codec.read(in);
      read.add(new Read<>(serial, entry != null && entry.goesTo(owns) ? entry : null));
    }
    if (!read.isEmpty()) {
      read.sort(BY_SERIAL);
      restored.add(read);
    }
  }

  /** Version 1 has its entries in order, and no serials. */
  @Override
  public boolean restoreOther(int version, StateReader in, Predicate<Object> owns) {
    if (version == 1) {
      restore(in, owns, place -> place);
    }
    return version == 1;
  }

  /** The entry just restored that had a {@link Entry#serial}, or null if it went elsewhere. */
  public E restoredAt(long serial) {
    List<Read<E>> read = restored.get(restored.size() - 1);
    return read.get(Collections.binarySearch(read, new Read<E>(serial, null), BY_SERIAL)).entry;
  }

  /** The entries of one task keep their order, even if their times are not in order. */
  @Override
  public void settle() {
    Stream<E> own =
        restored.stream().flatMap(List::stream).map(Read::entry).filter(Objects::nonNull);
    Comparator<E> byTime =
        Comparator.<E>comparingLong(entry -> entry.time)
            .thenComparing(entry -> entry.tieBreaker(), Arrays::compareUnsigned);
    (restored.size() > 1 ? own.sorted(byTime) : own).forEachOrdered(this::add);
    restored.clear();
    stream().forEachOrdered(onRestored);
  }
}
