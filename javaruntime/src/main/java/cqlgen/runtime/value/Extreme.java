package cqlgen.runtime.value;

import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.Collection;
import java.util.Comparator;

/** The accumulator of min, max, firstval or lastval where values can leave. */
public abstract class Extreme<T> implements Savable {
  /** A value, and when it came. */
  record Entry<T>(T value, Turn turn) {}

  /** The order in which rows leave a group. */
  public enum Leaving {
    /** As they came, so that each costs O(1). */
    IN_ORDER,
    IN_ANY_ORDER
  }

  private final boolean skipsNull;

  Extreme(boolean skipsNull) {
    this.skipsNull = skipsNull;
  }

  /** The least value that is not NULL. */
  public static <T extends Comparable<T>> Extreme<T> min(Leaving leaving) {
    return of(
        leaving, true, (a, b) -> orOldest(Order.compareWithScale(a.value(), b.value()), a, b));
  }

  /** The greatest value that is not NULL. */
  public static <T extends Comparable<T>> Extreme<T> max(Leaving leaving) {
    return of(
        leaving, true, (a, b) -> orOldest(Order.compareWithScale(b.value(), a.value()), a, b));
  }

  /** The oldest value, even if that is NULL. */
  public static <T> Extreme<T> first(Leaving leaving) {
    return of(leaving, false, (a, b) -> a.turn().compareTo(b.turn()));
  }

  /** The newest value, even if that is NULL. */
  public static <T> Extreme<T> last(Leaving leaving) {
    return of(leaving, false, (a, b) -> b.turn().compareTo(a.turn()));
  }

  private static int orOldest(int order, Entry<?> a, Entry<?> b) {
    return order == 0 ? a.turn().compareTo(b.turn()) : order;
  }

  private static <T> Extreme<T> of(Leaving leaving, boolean skipsNull, Comparator<Entry<T>> rank) {
    return leaving == Leaving.IN_ORDER
        ? new QueueExtreme<>(skipsNull, rank)
        : new TreeExtreme<>(skipsNull, rank);
  }

  /** Takes a value into account. */
  public final void add(T x, Turn turn) {
    if (x != null || !skipsNull) {
      insert(new Entry<>(x, turn));
    }
  }

  /** Undoes {@link #add}. */
  public final void remove(T x, Turn turn) {
    if (x != null || !skipsNull) {
      delete(new Entry<>(x, turn));
    }
  }

  /** The value, or NULL if there are none. */
  public final T result() {
    Entry<T> best = best();
    return best == null ? null : best.value();
  }

  @Override
  public final void save(StateWriter state) {
    state.each(
        entries(),
        entry -> {
          state.value(entry.value());
          state.number(entry.turn().row());
          state.number(entry.turn().partner());
        });
  }

  @Override
  public final void restore(StateReader state) {
    state.each(() -> insert(new Entry<>(state.value(), new Turn(state.number(), state.number()))));
  }

  /** The values that may yet be the result, best first. */
  abstract Collection<Entry<T>> entries();

  abstract void insert(Entry<T> entry);

  abstract void delete(Entry<T> entry);

  abstract Entry<T> best();
}
