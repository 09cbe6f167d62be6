package cqlgen.runtime.value;

import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;

/** The accumulator of min, max, firstval or lastval, but for the value itself. */
public abstract class Picker implements Savable {
  private static final int SEEN = 1;
  private static final int HAS_VALUE = 2;

  // Flags in place of the Pick leave room for the value beside them, mostly in one cache line.
  private final boolean takesBelow;
  private final boolean takesAbove;
  private boolean seen;
  private boolean isNull = true;

  Picker(Pick pick) {
    takesBelow = pick == Pick.MIN || pick == Pick.LAST;
    takesAbove = pick == Pick.MAX || pick == Pick.LAST;
  }

  private boolean takesAll() {
    return takesBelow && takesAbove;
  }

  /** Takes a NULL into account, which only FIRST and LAST are given. */
  public final void addNull() {
    isNull = isNull || takesAll();
    seen = true;
  }

  /** Whether the result is NULL. */
  public final boolean isNull() {
    return isNull;
  }

  /** Notes a value that is below or above the one kept, and returns whether it replaces that. */
  final boolean takes(boolean isBelow, boolean isAbove) {
    boolean takes = !seen || takesAll() || takesBelow && isBelow || takesAbove && isAbove;
    seen = true;
    isNull = isNull && !takes;
    return takes;
  }

  final boolean ranks() {
    return takesBelow != takesAbove;
  }

  /** Begins a merger, and returns whether the later value is still to be added. */
  final boolean needsValueOf(Picker later) {
    if (later.seen && later.isNull) {
      addNull();
    }
    return !later.isNull;
  }

  /** A word that is zero for an empty one. */
  final long flags() {
    return (seen ? SEEN : 0) | (isNull ? 0 : HAS_VALUE);
  }

  final void setFlags(long flags) {
    seen = (flags & SEEN) != 0;
    isNull = (flags & HAS_VALUE) == 0;
  }

  /** Writes its value as {@link StateWriter#value} does. */
  abstract void write(StateWriter state);

  /** Reads a value into place. */
  abstract void read(StateReader state);

  @Override
  public final void save(StateWriter state) {
    if (!ranks()) {
      state.flag(seen);
    }
    if (isNull) {
      state.absent();
    } else {
      write(state);
    }
  }

  @Override
  public final void restore(StateReader state) {
    seen = !ranks() && state.flag();
    read(state);
    isNull = state.wasNull();
    seen = seen || !isNull;
  }
}
