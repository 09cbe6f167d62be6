package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Aggregation;
import cqlgen.runtime.operator.Expression;
import cqlgen.runtime.operator.Pairing;
import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.StateReader;
import java.io.Serializable;

/**
 * Says what a window or a join computes as rows enter and leave. It reads two rows, L and R: those
 * of a pair, or an event and its {@link Previous} ones. K is a group's key, and T its aggregates.
 */
public final class Selection<L, R, K, T extends Savable, O> implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Which entries of a delivery are candidates for a result. */
  public enum Entries {
    ENTERING,
    LEAVING,
    ALL
  }

  /** Which of a delivery's candidates make results. */
  public enum Yield {
    EACH_ENTRY,
    /** Each group's last, in the order of the groups' first. */
    LAST_OF_GROUP,
    /** Each group's last, by ascending key. */
    EACH_GROUP
  }

  /** When a candidate's aggregates are read. */
  public enum Moment {
    AT_ENTRY,
    AFTER_DELIVERY,
    BEFORE_DELIVERY,
    /** Before the first entry in which a row enters, or else after the last. */
    BEFORE_ENTERING
  }

  /** Computes something of a candidate and its group. */
  @FunctionalInterface
  public interface Reading<L, R, K, T, V> extends Serializable {
    V of(L left, R right, K key, T total);
  }

  final Entries entries;
  final Yield rows;
  final Moment reads;

  Pairing.Test<L, R> where;
  Pairing.Items<L, R, K> key;
  Aggregation.Factory<T> totals;
  Pairing.Items<L, R, Share<T>> share;
  Expression<StateReader, Share<T>> savedShare;
  Reading<L, R, K, T, Boolean> having;
  Reading<L, R, K, T, O> items;
  Reading<L, R, K, T, byte[]> order;
  long limit = Long.MAX_VALUE;

  public Selection(Entries entries, Yield rows, Moment reads) {
    this.entries = entries;
    this.rows = rows;
    this.reads = reads;
  }

  /** A row that fails the test has its place in the window, but is passed over. */
  public Selection<L, R, K, T, O> where(Pairing.Test<L, R> test) {
    where = test;
    return this;
  }

  public Selection<L, R, K, T, O> groupedBy(Pairing.Items<L, R, K> groupKey) {
    key = groupKey;
    return this;
  }

  /** Says how to make the aggregates of an empty group, and a row's share of them. */
  public Selection<L, R, K, T, O> aggregating(
      Aggregation.Factory<T> empty, Pairing.Items<L, R, Share<T>> shareOfRow) {
    totals = empty;
    share = shareOfRow;
    return this;
  }

  /** Says how to read what {@link Share#save} wrote. A join saves no shares. */
  public Selection<L, R, K, T, O> restoring(Expression<StateReader, Share<T>> shareOfState) {
    savedShare = shareOfState;
    return this;
  }

  public Selection<L, R, K, T, O> having(Reading<L, R, K, T, Boolean> test) {
    having = test;
    return this;
  }

  /** Says how to compute a result. Every selection needs this. */
  public Selection<L, R, K, T, O> yielding(Reading<L, R, K, T, O> result) {
    items = result;
    return this;
  }

  /** Sorts the results of each delivery, stably; see {@link Sort}. */
  public Selection<L, R, K, T, O> orderedBy(Reading<L, R, K, T, byte[]> sortKey) {
    order = sortKey;
    return this;
  }

  /** Keeps only the first results of each delivery. */
  public Selection<L, R, K, T, O> limit(long most) {
    limit = most;
    return this;
  }

  boolean takes(boolean enters) {
    return entries != (enters ? Entries.LEAVING : Entries.ENTERING);
  }

  boolean aggregates() {
    return totals != null;
  }
}
