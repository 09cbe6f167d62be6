package cqlgen.runtime.value;

import cqlgen.runtime.state.Packable;
import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;

/** The accumulator of count(*) and count(x). */
public final class Count implements Savable, Packable {
  public static final int WORDS = 1;

  private long count;

  /** Makes an empty accumulator. */
  public Count() {}

  /** Counts an event or a value. */
  public void add() {
    count++;
  }

  /** Takes one out of the count. */
  public void remove() {
    count--;
  }

  /** Adds the values of a later slice. */
  public void merge(Count later) {
    count += later.count;
  }

  @Override
  public int pack(long[] words, int start) {
    words[start] = count;
    return start + WORDS;
  }

  @Override
  public int unpack(long[] words, int start) {
    count = words[start];
    return start + WORDS;
  }

  @Override
  public void save(StateWriter state) {
    state.number(count);
  }

  @Override
  public void restore(StateReader state) {
    count = state.number();
  }

  /** The number of events or values. */
  public long result() {
    return count;
  }
}
