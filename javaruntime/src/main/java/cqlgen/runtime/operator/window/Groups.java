package cqlgen.runtime.operator.window;

import static cqlgen.runtime.state.Slab.NONE;

import cqlgen.runtime.operator.Factory;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.state.Entries;
import cqlgen.runtime.state.Holds;
import cqlgen.runtime.state.KeyTable;
import cqlgen.runtime.state.Slab;
import cqlgen.runtime.state.Sparse;
import cqlgen.runtime.state.State;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Each key's window: a queue of slices, each with the partial aggregates of its events. A group is
 * the id of a record that has its key and its newest slice, which is still being filled. The others
 * are {@link OlderSlices}.
 */
final class Groups<I, K, P extends Partial<I, P>> implements State {
  /** What an operator keeps for each group besides its slices. */
  interface Extra {
    default void save(int group, StateWriter state) {}

    default void restore(int group, StateReader state) {}

    /** Follows the restoring of a group that stays in this task. */
    default void resume(int group) {}

    default void forget(int group) {}
  }

  // The words of a group's record. Its queue comes last, since most events do not need that.
  private static final int NEWEST_START = KeyTable.FIRST_WORD;
  private static final int EVENTS = NEWEST_START + 1;
  private static final int FILLING = EVENTS + 1;

  /** Written only so that the JIT keeps the loads behind it. */
  long fetched;

  private final Aggregation<I, K, P, ?> aggregation;
  private final Output<?> out;
  private final Extra extra;
  private final KeyTable keys;
  private final Slab records;
  private final Partials<I, P> filling;
  private final Sparse<Holds.Hold> holds = new Sparse<>();
  private final OlderSlices<I, P> older;
  private final Sparse<List<Unsliced<I>>> unsliced = new Sparse<>();
  private final boolean hasUnsliced;
  private final Entries entries;

  Groups(Aggregation<I, K, P, ?> aggregation, Output<?> out, Extra extra) {
    this.aggregation = aggregation;
    this.out = out;
    this.extra = extra;
    int queue = FILLING + Partials.wordsOf(aggregation.partials);
    keys = new KeyTable(queue - KeyTable.FIRST_WORD, OlderSlices.QUEUE_WORDS);
    records = keys.records;
    filling = new Partials<>(aggregation.partials, records, FILLING);
    older = new OlderSlices<>(aggregation.partials, records, queue);
    hasUnsliced = !aggregation.unsliced.isEmpty();
    entries = keys.entries(this::save, group -> older.isEmpty(group) ? 0 : older.fetch(group));
  }

  int size() {
    return keys.size();
  }

  IntStream all() {
    return IntStream.iterate(records.next(NONE), group -> group != NONE, records::next);
  }

  /** See {@link KeyTable#expect}. */
  void expect(IntFunction<?> coming, int from, int to) {
    int[] likely = keys.expect(coming, from, to);
    fetched += filling.fetch(likely, 1, to - from + 1) + entries.expect(likely);
  }

  /** A key's group, or {@link Slab#NONE}. */
  int find(Object key) {
    return keys.find(key);
  }

  int findExpected(int number) {
    return keys.findExpected(number);
  }

  /** Gives a group with one slice to the key that has just not been found. */
  int begin(long start) {
    int group = keys.addSought();
    entries.occupy(group);
    records.set(group, NEWEST_START, start);
    holds.put(group, out.hold());
    if (hasUnsliced) {
      unsliced.put(group, aggregation.unsliced.stream().map(Factory::get).toList());
    }
    return group;
  }

  K key(int group) {
    return keys.key(group);
  }

  KeyTable.Handle handle(int group) {
    return keys.handle(group);
  }

  /** How many events it has had. */
  long events(int group) {
    return records.get(group, EVENTS);
  }

  long newestStart(int group) {
    return records.get(group, NEWEST_START);
  }

  long oldestStart(int group) {
    return older.isEmpty(group) ? newestStart(group) : older.oldestStart(group);
  }

  /** The start of each slice, oldest first. */
  LongStream starts(int group) {
    return LongStream.concat(older.starts(group), LongStream.of(newestStart(group)));
  }

  Unsliced<I> unsliced(int group, int call) {
    return unsliced.get(group).get(call);
  }

  private List<Unsliced<I>> allUnsliced(int group) {
    return hasUnsliced ? unsliced.get(group) : List.of();
  }

  /** Begins a slice. Its start, a time or a count, is above those of the others. */
  void startSlice(int group, long start) {
    changing(group);
    older.append(group, newestStart(group), holds.take(group), filling);
    records.set(group, NEWEST_START, start);
    holds.put(group, out.hold());
  }

  void add(int group, I row) {
    count(group, row, newestStart(group));
    filling.add(group, row);
  }

  /** Adds a late row to a slice before the newest. */
  void addStraggler(int group, I row, long start) {
    count(group, row, start);
    older.addStraggler(group, row, start, out);
  }

  private void count(int group, I row, long start) {
    changing(group);
    records.set(group, EVENTS, events(group) + 1);
    if (hasUnsliced) {
      for (Unsliced<I> values : unsliced.get(group)) {
        values.add(row, start);
      }
    }
  }

  /** Adds rows that have been combined on their way. No DISTINCT aggregate can have them. */
  void merge(int group, P subtotal) {
    changing(group);
    filling.merge(group, subtotal);
  }

  /** The aggregates of all its slices, which hold until the next call. */
  P total(int group) {
    if (older.isEmpty(group)) {
      return filling.read(group);
    }
    P total = aggregation.partials.get();
    older.mergeInto(total, group);
    total.merge(filling.read(group));
    return total;
  }

  /** Drops a group's oldest slice, and tells whether it has more. If not, it is forgotten. */
  boolean dropOldestSlice(int group) {
    if (older.isEmpty(group)) {
      remove(group);
      return false;
    }
    changing(group);
    if (hasUnsliced) {
      long start = older.oldestStart(group);
      unsliced.get(group).forEach(values -> values.dropSlice(start));
    }
    older.dropOldest(group);
    return true;
  }

  private void remove(int group) {
    changing(group);
    extra.forget(group);
    holds.take(group).release();
    unsliced.take(group);
    filling.release(group);
    keys.remove(group);
  }

  /** Comes before each change of a group. */
  void changing(int group) {
    entries.change(group);
  }

  /** Brings into the cache what the closing of some groups needs. */
  void fetch(int[] groups, int from, int to) {
    long sum = 0;
    for (int i = from; i < to; i++) {
      sum += records.fetch(groups[i]) + (holds.get(groups[i]) == null ? 0 : 1);
    }
    for (int i = from; i < to; i++) {
      sum += older.isEmpty(groups[i]) ? keys.fetchSlot(groups[i]) : older.fetch(groups[i]);
    }
    fetched += sum + filling.fetch(groups, from, to);
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Entries entries() {
    return entries;
  }

  /** After each slice go whether it has absorbed later ones, and whether another follows. */
  private void save(int group, StateWriter state) {
    keys.save(group, state);
    state.number(events(group));
    older.save(group, state);
    state.number(newestStart(group));
    filling.read(group).save(state);
    state.flag(false);
    state.flag(false);
    if (hasUnsliced) {
      unsliced.get(group).forEach(values -> values.save(state));
    }
    extra.save(group, state);
  }

  @Override
  public void restore(StateReader state, Predicate<Object> owns) {
    state.each(
        () -> {
          Object key = state.value();
          int group = restore(key, state);
          boolean hasMore = true;
          while (hasMore && !owns.test(key)) {
            hasMore = dropOldestSlice(group);
          }
          if (hasMore) {
            extra.resume(group);
          }
        });
  }

  private int restore(Object key, StateReader state) {
    if (find(key) != NONE) {
      throw new IllegalStateException("saved state has a group twice");
    }
    long events = state.number();
    int group = begin(state.number());
    records.set(group, EVENTS, events);
    filling.restore(group, state);
    for (boolean hasAbsorbed = state.flag(); state.flag(); hasAbsorbed = state.flag()) {
      startSlice(group, state.number());
      filling.restore(group, state);
      if (hasAbsorbed) {
        older.emptyBack(group);
      }
    }
    allUnsliced(group).forEach(values -> values.restore(state));
    extra.restore(group, state);
    return group;
  }
}
