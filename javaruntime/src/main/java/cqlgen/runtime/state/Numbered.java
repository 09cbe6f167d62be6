package cqlgen.runtime.state;

import java.util.Arrays;
import java.util.function.ObjIntConsumer;

/** Numbers entries that are objects, from 0 and without gaps, if their changes are noted. */
public abstract class Numbered<E> extends Entries {
  /** The number of an entry that has none. */
  public static final int NONE = -1;

  private static final int FEWEST = 16;

  private final ObjIntConsumer<E> setNumber;
  private Object[] all = {};
  private int size;

  protected Numbered(ObjIntConsumer<E> setNumber) {
    this.setNumber = setNumber;
  }

  @Override
  public final int size() {
    return size;
  }

  @Override
  public final int limit() {
    return size;
  }

  @SuppressWarnings("unchecked") // Only entries are put in the array.
  protected final E get(int number) {
    return (E) all[number];
  }

  public final void add(E entry) {
    if (!isTracked()) {
      return;
    }
    if (size == all.length) {
      all = Arrays.copyOf(all, Math.max(FEWEST, size + size / 2));
    }
    put(size++, entry);
  }

  /** The last entry takes its number. That is mostly a new one, which is to be written anyway. */
  public final void remove(int number) {
    if (number == NONE) {
      return;
    }
    E gone = get(number);
    change(size - 1);
    put(number, get(size - 1));
    setNumber.accept(gone, NONE);
    all[--size] = null;
    if (all.length > FEWEST && size < all.length / 8) {
      all = Arrays.copyOf(all, all.length / 4);
    }
  }

  private void put(int number, E entry) {
    change(number);
    all[number] = entry;
    setNumber.accept(entry, number);
  }
}
