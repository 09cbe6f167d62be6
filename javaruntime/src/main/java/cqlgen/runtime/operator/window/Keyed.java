package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Expression;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Holds at most one row for each key. */
public final class Keyed<T> extends Retention<T> {
  private static final long serialVersionUID = 1L;

  private enum Rule {
    FIRST,
    LAST,
    FREQUENT,
    LOSSY
  }

  private static final class Tally<H> {
    H held;
    long count;
    long slack;

    /** Null unless it is saved apart from its partition. Its row is saved with it. */
    Stowage.Stowed stowed;
  }

  private final Rule rule;
  private final double share;
  private final Expression<T, ?> rowKey;

  private Keyed(Rule rule, long size, double share, Expression<T, ?> key) {
    super(size);
    this.rule = rule;
    this.share = share;
    this.rowKey = key;
  }

  /** The first row of each key enters, and never leaves. */
  public static <T> Keyed<T> first(Expression<T, ?> key) {
    return new Keyed<>(Rule.FIRST, 0, 0, key);
  }

  /** A row takes the place of the one with its key. */
  public static <T> Keyed<T> last(Expression<T, ?> key) {
    return new Keyed<>(Rule.LAST, 0, 0, key);
  }

  /** Holds the last rows of up to so many frequent keys. */
  public static <T> Keyed<T> frequent(long keys, Expression<T, ?> key) {
    return new Keyed<>(Rule.FREQUENT, keys, 0, key);
  }

  /**
   * Reports the keys with at least a share of the arrivals, and drops rare ones after each bucket.
   */
  public static <T> Keyed<T> lossyFrequent(long bucket, double share, Expression<T, ?> key) {
    return new Keyed<>(Rule.LOSSY, bucket, share, key);
  }

  @Override
  void describe(Held<T> x) {
    x.key = rowKey.of(x.row);
  }

  @Override
  <H extends Held<T>> WindowPartition<T, H> open(Keeper<T, H> keeper, Scoped name) {
    return new Rows<>(keeper, name);
  }

  @Override
  public boolean rowsLeave() {
    return rule != Rule.FIRST;
  }

  private final class Rows<H extends Held<T>> extends WindowPartition<T, H> {
    /** In the order that the keys were admitted. */
    private final Map<Object, Tally<H>> tallies = new LinkedHashMap<>();

    private long arrivals;

    Rows(Keeper<T, H> keeper, Scoped name) {
      super(keeper, name);
    }

    @Override
    void arrive(H x, long time) {
      arrivals++;
      boolean isLossy = rule == Rule.LOSSY;
      Tally<H> tally = tallies.get(x.key);
      if (tally == null && (rule != Rule.FREQUENT || makeRoom())) {
        tally = new Tally<>();
        tally.slack = isLossy ? (arrivals - 1) / size : 0;
        tallies.put(x.key, tally);
        if (isStowed) {
          stow(x.key, tally);
        }
      } else if (tally == null || rule == Rule.FIRST) {
        return;
      } else {
        keeper.stowage.change(tally.stowed);
        keeper.leave(tally.held, rule != Rule.LAST);
      }
      x.stowed = tally.stowed;
      tally.count++;
      tally.held = rowsLeave() ? x : null;
      keeper.enter(x, isLossy && tally.count < share * arrivals);
      if (isLossy && arrivals % size == 0) {
        dropKeys(t -> t.count + t.slack <= arrivals / size);
      }
    }

    /** Lowers every count if the window is full. Each step down was paid for by an arrival. */
    private boolean makeRoom() {
      if (tallies.size() == size) {
        tallies.values().forEach(t -> keeper.stowage.change(t.stowed));
        dropKeys(t -> --t.count == 0);
      }
      return tallies.size() < size;
    }

    private void dropKeys(Predicate<Tally<H>> goes) {
      for (Iterator<Tally<H>> all = tallies.values().iterator(); all.hasNext(); ) {
        Tally<H> tally = all.next();
        if (goes.test(tally)) {
          keeper.stowage.remove(tally.stowed);
          keeper.leave(tally.held, false);
          all.remove();
        }
      }
    }

    @Override
    int size() {
      return tallies.size();
    }

    @Override
    List<Collection<H>> rows() {
      return rowsLeave() ? List.of(tallies.values().stream().map(t -> t.held).toList()) : List.of();
    }

    @Override
    boolean isBlank() {
      return tallies.isEmpty() && rule != Rule.LOSSY;
    }

    @Override
    void save(StateWriter state) {
      state.number(arrivals);
      Map<Object, Tally<H>> within = isStowed ? Map.of() : tallies;
      state.each(within.entrySet(), entry -> save(entry.getKey(), entry.getValue(), state));
    }

    private void save(Object key, Tally<H> tally, StateWriter state) {
      state.value(key);
      state.number(tally.count);
      state.number(tally.slack);
      if (rowsLeave()) {
        keeper.saveRow(tally.held, state);
      }
    }

    @Override
    void restore(StateReader state) {
      arrivals = state.number();
      state.each(() -> restoreStowed(state, key -> true).run());
    }

    @Override
    Runnable restoreStowed(StateReader state, Predicate<Object> owns) {
      Object key = state.value();
      Tally<H> tally = new Tally<>();
      tally.count = state.number();
      tally.slack = state.number();
      tally.held = rowsLeave() ? keeper.restoreRow(name.instance(), state) : null;
      return () -> tallies.put(key, tally);
    }

    @Override
    void stowAll() {
      tallies.forEach(this::stow);
    }

    private void stow(Object key, Tally<H> tally) {
      tally.stowed = keeper.stowage.add(name, state -> save(key, tally, state));
      if (tally.held != null) {
        tally.held.stowed = tally.stowed;
      }
    }

    /** A row is stowed with its key's tally. */
    @Override
    void stow(H x) {}

    @Override
    void unstow(Held<T> x) {}
  }
}
