package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Expression;
import cqlgen.runtime.state.Key;
import cqlgen.runtime.value.Dates;
import java.io.Serializable;
import java.time.ZoneId;

/** Says which rows a window, or a side of a join, holds. */
public final class Keep<T> implements Serializable {
  private static final long serialVersionUID = 1L;

  /** When rows enter and leave. */
  public enum Kind {
    UNBOUNDED,
    SLIDING_ROWS,
    SLIDING_TIME,
    SLIDING_ATTRIBUTE,
    SAME_DAY,
    ROWS_BATCH,
    TIME_BATCH,
    CRON_BATCH,
    ATTRIBUTE_BATCH,
    SORTED_ROWS,
    SORTED_TIME,
    FIRST_UNIQUE,
    LAST_UNIQUE,
    FREQUENT,
    LOSSY_FREQUENT
  }

  final Kind kind;
  final long size;

  Expression<T, ?> instance = row -> Key.none();
  Expression<T, ?> partition = row -> Key.none();
  Expression<T, Long> at;
  Expression<T, ?> key;
  Expression<T, byte[]> order;
  boolean newestLeaves;
  boolean drains;
  boolean aligned;
  long start;
  boolean restarts;
  boolean eager;
  Schedule schedule;
  ZoneId zone;
  long offset;
  double share;

  /** The size counts rows or milliseconds. */
  public Keep(Kind kind, long size) {
    this.kind = kind;
    this.size = size;
  }

  /** For the kinds that have no size. */
  public Keep(Kind kind) {
    this(kind, 0);
  }

  /** Gives each key wholly separate rows, groups and partners. */
  public Keep<T> within(Expression<T, ?> instanceKey) {
    instance = instanceKey;
    return this;
  }

  /** Gives each key its own rows and timers. All feed the same groups. */
  public Keep<T> partitionedBy(Expression<T, ?> partitionKey) {
    partition = partitionKey;
    return this;
  }

  /** Reads a row's own time, in milliseconds. */
  public Keep<T> at(Expression<T, Long> time) {
    at = time;
    return this;
  }

  /** Tells rows apart in the unique and frequent kinds. */
  public Keep<T> keyedBy(Expression<T, ?> rowKey) {
    key = rowKey;
    return this;
  }

  /** The row that sorts first leaves; see {@link Sort}. */
  public Keep<T> orderedBy(Expression<T, byte[]> sortKey) {
    order = sortKey;
    return this;
  }

  /** Among rows that sort alike, the newest leaves and not the oldest. */
  public Keep<T> newestLeaving() {
    newestLeaves = true;
    return this;
  }

  /** Sorted rows leave one by one when the inputs end. */
  public Keep<T> draining() {
    drains = true;
    return this;
  }

  /** Makes this time a boundary of the batches. Otherwise the first arrival is one. */
  public Keep<T> alignedTo(long boundary) {
    aligned = true;
    start = boundary;
    return this;
  }

  /** Boundaries count afresh whenever the window has held nothing. */
  public Keep<T> restarting() {
    restarts = true;
    return this;
  }

  /** Rows enter a batch as they come. */
  public Keep<T> eager() {
    eager = true;
    return this;
  }

  /** Gives the boundaries of a cron batch. */
  public Keep<T> on(Schedule boundaries) {
    schedule = boundaries;
    return this;
  }

  /** Days are those of an IANA zone. */
  public Keep<T> inZone(String name) {
    zone = Dates.zone(name);
    return this;
  }

  /** Days are those of a zone that is so many milliseconds ahead of UTC. */
  public Keep<T> atOffset(long millis) {
    offset = millis;
    return this;
  }

  /** A lossy window reports the keys that have at least this share of the arrivals. */
  public Keep<T> withShare(double least) {
    share = least;
    return this;
  }

  boolean usesTime() {
    return kind == Kind.SLIDING_TIME
        || kind == Kind.TIME_BATCH
        || kind == Kind.CRON_BATCH
        || kind == Kind.SORTED_TIME;
  }

  boolean hasTimers() {
    return usesTime() || kind == Kind.ATTRIBUTE_BATCH || drains;
  }

  boolean isBatch() {
    return kind == Kind.ROWS_BATCH
        || kind == Kind.TIME_BATCH
        || kind == Kind.CRON_BATCH
        || kind == Kind.ATTRIBUTE_BATCH;
  }

  /** Whether a partition is no more than its rows, so that several tasks may each have some. */
  boolean isDivisible() {
    return kind == Kind.UNBOUNDED
        || kind == Kind.SLIDING_ROWS && size == 0
        || kind == Kind.SLIDING_TIME
        || kind == Kind.TIME_BATCH && aligned
        || kind == Kind.CRON_BATCH;
  }

  boolean rowsLeave() {
    return kind != Kind.UNBOUNDED && kind != Kind.FIRST_UNIQUE;
  }
}
