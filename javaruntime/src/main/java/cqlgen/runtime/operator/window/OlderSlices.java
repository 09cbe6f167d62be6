package cqlgen.runtime.operator.window;

import static cqlgen.runtime.state.Slab.NONE;

import cqlgen.runtime.operator.Factory;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.state.Holds;
import cqlgen.runtime.state.Slab;
import cqlgen.runtime.state.Sparse;
import cqlgen.runtime.state.StateWriter;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The slices of all {@link Groups} but for each one's newest.
 *
 * <p>A group's queue is two stacks, so a total costs the same however many slices there are. Each
 * slice before its <i>back</i> has absorbed the later ones up to there, and its <i>back total</i>
 * covers the rest. While that is a single slice, there need be no such total.
 */
final class OlderSlices<I, P extends Partial<I, P>> {
  /** How many words of a group's record its queue takes. */
  static final int QUEUE_WORDS = 2;

  // Their halves, each with the id of a slice or NONE.
  private static final int OLDEST = 0;
  private static final int LAST = 1;
  private static final int BACK = 2;
  private static final int BACK_TOTAL = 3;

  // The words of a slice's record.
  private static final int START = 0;
  private static final int NEXT = 1;
  private static final int PARTIAL = 2;

  private final Slab groups;
  private final int queue;
  private final Slab slices;
  private final Partials<I, P> partials;
  private final Sparse<Holds.Hold> holds = new Sparse<>();

  OlderSlices(Factory<P> empty, Slab groups, int queueWord) {
    this.groups = groups;
    queue = queueWord;
    slices = new Slab(PARTIAL + Partials.wordsOf(empty));
    partials = new Partials<>(empty, slices, PARTIAL);
  }

  private int slice(int group, int half) {
    return (int) (groups.get(group, queue + half / 2) >>> half % 2 * Integer.SIZE);
  }

  private void setSlice(int group, int half, int slice) {
    long change = (long) (slice ^ slice(group, half)) << half % 2 * Integer.SIZE;
    groups.set(group, queue + half / 2, groups.get(group, queue + half / 2) ^ change);
  }

  private long start(int slice) {
    return slices.get(slice, START);
  }

  private int next(int slice) {
    return (int) slices.get(slice, NEXT);
  }

  private IntStream from(int first) {
    return IntStream.iterate(first, slice -> slice != NONE, this::next);
  }

  boolean isEmpty(int group) {
    return slice(group, OLDEST) == NONE;
  }

  long oldestStart(int group) {
    return start(slice(group, OLDEST));
  }

  LongStream starts(int group) {
    return from(slice(group, OLDEST)).mapToLong(this::start);
  }

  /** Reads the oldest slice, to bring it into the cache. */
  long fetch(int group) {
    int oldest = slice(group, OLDEST);
    return slices.fetch(oldest) + (holds.get(oldest) == null ? 0 : 1);
  }

  /** Takes over what has been a group's newest slice. */
  void append(int group, long start, Holds.Hold hold, Partials<I, P> newest) {
    int slice = insert(group, slice(group, LAST), start, hold);
    newest.move(group, partials, slice);
    if (slice(group, BACK) == NONE) {
      setSlice(group, BACK, slice);
    } else {
      int total = backTotal(group);
      partials.merge(total, partials.read(slice));
    }
  }

  private int insert(int group, int before, long start, Holds.Hold hold) {
    int slice = slices.allocate();
    holds.put(slice, hold);
    slices.set(slice, START, start);
    if (before == NONE) {
      slices.set(slice, NEXT, slice(group, OLDEST));
      setSlice(group, OLDEST, slice);
    } else {
      slices.set(slice, NEXT, next(before));
      slices.set(before, NEXT, slice);
    }
    if (next(slice) == NONE) {
      setSlice(group, LAST, slice);
    }
    return slice;
  }

  /** Makes it if there is none. */
  private int backTotal(int group) {
    if (slice(group, BACK_TOTAL) == NONE) {
      setSlice(group, BACK_TOTAL, slices.allocate());
      partials.merge(slice(group, BACK_TOTAL), partials.read(slice(group, BACK)));
    }
    return slice(group, BACK_TOTAL);
  }

  /**
   * Adds a late row to its slice, and to each total that covers that. A total gets it last, out of
   * turn. Only firstval and lastval could tell, and they read nothing but the oldest slice and the
   * newest.
   */
  void addStraggler(int group, I row, long start, Output<?> out) {
    int back = slice(group, BACK);
    boolean isInFront = back == NONE || start < start(back);
    if (!isInFront) {
      partials.add(backTotal(group), row);
    }
    int before = NONE;
    for (int it = slice(group, OLDEST); it != NONE && start(it) <= start; it = next(it)) {
      if (isInFront || start(it) == start) {
        partials.add(it, row);
      }
      before = it;
    }
    if (before == NONE || start(before) < start) {
      int fresh = insert(group, before, start, out.hold());
      partials.add(fresh, row);
      if (isInFront && next(fresh) != back) {
        partials.merge(fresh, partials.read(next(fresh)));
      }
    }
  }

  void mergeInto(P total, int group) {
    int back = slice(group, BACK);
    if (slice(group, OLDEST) != back) {
      total.merge(partials.read(slice(group, OLDEST)));
    }
    if (back != NONE) {
      int backTotal = slice(group, BACK_TOTAL);
      total.merge(partials.read(backTotal == NONE ? back : backTotal));
    }
  }

  void dropOldest(int group) {
    int oldest = slice(group, OLDEST);
    int next = next(oldest);
    if (oldest == slice(group, BACK)) {
      absorbFrom(next);
      emptyBack(group);
    }
    setSlice(group, OLDEST, next);
    if (next == NONE) {
      setSlice(group, LAST, NONE);
    }
    holds.take(oldest).release();
    free(oldest);
  }

  /** Has a slice, and each after it, absorb all the later ones. */
  private void absorbFrom(int first) {
    if (first != NONE && next(first) != NONE) {
      int[] all = from(first).toArray();
      for (int i = all.length - 2; i >= 0; i--) {
        partials.merge(all[i], partials.read(all[i + 1]));
      }
    }
  }

  /** Says that each slice has absorbed all the later ones. */
  void emptyBack(int group) {
    if (slice(group, BACK_TOTAL) != NONE) {
      free(slice(group, BACK_TOTAL));
    }
    setSlice(group, BACK, NONE);
    setSlice(group, BACK_TOTAL, NONE);
  }

  private void free(int slice) {
    partials.release(slice);
    slices.free(slice);
  }

  void save(int group, StateWriter state) {
    boolean hasAbsorbed = true;
    for (int slice = slice(group, OLDEST); slice != NONE; slice = next(slice)) {
      hasAbsorbed &= slice != slice(group, BACK);
      state.number(start(slice));
      partials.read(slice).save(state);
      state.flag(hasAbsorbed);
      state.flag(true);
    }
  }
}
