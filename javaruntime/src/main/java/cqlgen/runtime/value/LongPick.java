package cqlgen.runtime.value;

import cqlgen.runtime.state.Packable;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;

/** A {@link Picker} of integers and times. */
public final class LongPick extends Picker implements Packable {
  public static final int WORDS = 2;

  private long value;

  public LongPick(Pick pick) {
    super(pick);
  }

  /** Takes a value into account. */
  public void add(long x) {
    if (takes(x < value, x > value)) {
      value = x;
    }
  }

  /** Adds the values of a later slice. */
  public void merge(LongPick later) {
    if (needsValueOf(later)) {
      add(later.value);
    }
  }

  public long result() {
    return value;
  }

  @Override
  public int pack(long[] words, int start) {
    words[start] = flags();
    words[start + 1] = value;
    return start + WORDS;
  }

  @Override
  public int unpack(long[] words, int start) {
    setFlags(words[start]);
    value = words[start + 1];
    return start + WORDS;
  }

  @Override
  void write(StateWriter state) {
    state.longValue(value);
  }

  @Override
  void read(StateReader state) {
    value = state.<Number>valueOr(0).longValue();
  }
}
