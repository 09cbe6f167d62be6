package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Condition;
import cqlgen.runtime.operator.Expression;
import cqlgen.runtime.operator.Factory;
import cqlgen.runtime.operator.Pairing;
import cqlgen.runtime.state.Key;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import cqlgen.runtime.value.Percentile;
import cqlgen.runtime.value.Pick;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * What a query computes when a window of rows I closes. K is a group's key, P its aggregates, and O
 * a result. Each method gives a changed copy, and only {@link #inOneWindow} follows {@code
 * yielding}.
 */
public final class Aggregation<I, K, P extends Partial<I, P>, O> implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A window at the moment that it closes. */
  public interface Closing<K> {
    K key();

    /** The start of a time window, in whole units of so many milliseconds. */
    long start(long unit);

    /** The end of a time window, in whole units of so many milliseconds. */
    long end(long unit);

    /** The values other than null that one of the {@link #distinctBy} arguments has had. */
    Set<Object> distinct(int call);

    /** The values of one of the {@link #sampling} arguments. */
    Percentile sample(int call);

    /** The result of one of the {@link #picking} calls, or null. */
    <V> V picked(int call, Class<V> type);

    default long countDistinct(int call) {
      return distinct(call).size();
    }

    /** Adds each distinct value to an empty accumulator, whose result depends on no order. */
    default <V, A> A overDistinct(int call, Class<V> type, A empty, BiConsumer<A, V> add) {
      distinct(call).forEach(value -> add.accept(empty, type.cast(value)));
      return empty;
    }
  }

  /** Aggregates nothing. */
  public record NoTotals<I>() implements Partial<I, NoTotals<I>> {
    @Override
    public void add(I row) {}

    @Override
    public void merge(NoTotals<I> later) {}

    @Override
    public void save(StateWriter state) {}

    @Override
    public void restore(StateReader state) {}
  }

  final Factory<P> partials;
  final Expression<I, K> key;
  final List<Factory<Unsliced<I>>> unsliced;
  final Pairing.Items<Closing<K>, P, O> items;

  /**
   * Whether a window yields a row for each of its first distinct values, as if that were its key.
   */
  final boolean isShared;

  private Aggregation(
      Factory<P> partials,
      Expression<I, K> key,
      List<Factory<Unsliced<I>>> unsliced,
      Pairing.Items<Closing<K>, P, O> items,
      boolean isShared) {
    this.isShared = isShared;
    this.partials = partials;
    this.key = key;
    this.unsliced = unsliced;
    this.items = items;
  }

  /** Puts all rows in one group, with these aggregates. */
  public static <I, P extends Partial<I, P>> Aggregation<I, Key, P, Void> of(Factory<P> empty) {
    return new Aggregation<>(empty, row -> Key.none(), List.of(), null, false);
  }

  /** For a query that has no aggregates that are merged from slices. */
  public static <I> Aggregation<I, Key, NoTotals<I>, Void> ofRows() {
    return of(NoTotals<I>::new);
  }

  public <G> Aggregation<I, G, P, Void> groupedBy(Expression<I, G> groupKey) {
    return new Aggregation<>(partials, groupKey, unsliced, null, false);
  }

  /** Keeps the distinct values of an argument. Calls of this and the next two count from 0. */
  public Aggregation<I, K, P, O> distinctBy(Expression<I, ?> argument) {
    return with(() -> new DistinctValues<>(argument));
  }

  /** Keeps the values of an argument for a percentile. */
  public Aggregation<I, K, P, O> sampling(Expression<I, Double> argument) {
    return with(() -> new Sample<>(argument));
  }

  /** Keeps an argument of the first or the last row that meets a condition. */
  public Aggregation<I, K, P, O> picking(
      Pick pick, Expression<I, ?> argument, Condition<I> condition) {
    return with(() -> new Picks<>(pick, argument, condition));
  }

  private Aggregation<I, K, P, O> with(Factory<Unsliced<I>> call) {
    List<Factory<Unsliced<I>>> more = new ArrayList<>(unsliced);
    more.add(call);
    return new Aggregation<>(partials, key, more, items, false);
  }

  /** Computes a result from a window and the aggregates of all its events. */
  public <R> Aggregation<I, K, P, R> yielding(Pairing.Items<Closing<K>, P, R> result) {
    return new Aggregation<>(partials, key, unsliced, result, false);
  }

  /** Computes a result from the aggregates alone. */
  public <R> Aggregation<I, K, P, R> yielding(Expression<P, R> result) {
    return yielding((window, total) -> result.of(total));
  }

  /** Computes a result from the window alone. */
  public <R> Aggregation<I, K, P, R> yieldingFromWindow(Expression<Closing<K>, R> result) {
    return yielding((window, total) -> result.of(window));
  }

  /**
   * Puts the rows of all keys in one window, which yields a row for each key that it has. There
   * must be no aggregates.
   */
  public Aggregation<I, K, P, O> inOneWindow() {
    Expression<I, K> own = key;
    Expression<I, Object> value =
        row -> Objects.<Object>requireNonNullElse(own.of(row), Key.none());
    return new Aggregation<>(
        partials, row -> null, List.of(() -> new DistinctValues<>(value)), items, true);
  }

  /** Undoes what {@link #inOneWindow} made of a key, so that NULL would count. */
  @SuppressWarnings("unchecked") // The values are this aggregation's keys.
  K keyOf(Object value) {
    return Key.none().equals(value) ? null : (K) value;
  }

  /** The key of a row, or of a subtotal of such rows. */
  @SuppressWarnings("unchecked") // A window gets nothing else.
  Object keyOfItem(Object item) {
    return item instanceof Combiner.Subtotal<?, ?> subtotal ? subtotal.key() : key.of((I) item);
  }

  /** What tasks share out the rows by. */
  public Expression<I, K> key() {
    return key;
  }
}
