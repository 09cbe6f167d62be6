package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Output;
import cqlgen.runtime.value.Turn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns the arrivals and timers of one input into deliveries. H is what is kept of a row. */
abstract class Keeper<T, H extends Held<T>> {
  /** One entry of a delivery. A silent one changes the aggregates but has no result. */
  record Move<H>(H held, boolean enters, boolean silent) {}

  final Keep<T> keep;
  final Deadlines deadlines;

  /** Of two timers of one instance that are due together, the left input's fires first. */
  final boolean isRight;

  private final Output<?> out;
  private final Map<Object, Partition<H>> partitions = new HashMap<>();
  private List<Move<H>> delivery = new ArrayList<>();

  Keeper(Keep<T> keep, Deadlines deadlines, boolean isRight, Output<?> out) {
    this.keep = keep;
    this.deadlines = deadlines;
    this.isRight = isRight;
    this.out = out;
  }

  /** Numbers the next row that enters the operator. */
  abstract Turn nextTurn();

  /** Announces that the deliveries to come are those of a partition's timer. */
  abstract void onTimer(long deadline, Partition<H> partition);

  abstract void onDelivery(List<Move<H>> moves);

  /** Makes a row's delivery, which {@link #finish} hands on. An overflow changes nothing. */
  final Partition<H> arrive(H x, long time, long lookback) {
    x.instance = keep.instance.of(x.row);
    Object key = keep.partition.of(x.row);
    if (keep.at != null) {
      long limit = Deadlines.END_OF_INPUT;
      x.at = Math.min(Math.max(keep.at.of(x.row), -limit), limit);
    }
    x.key = keep.key == null ? null : keep.key.of(x.row);
    x.order = keep.order == null ? null : keep.order.of(x.row);

    Partition<H> partition = partitions.get(Scoped.of(x.instance, key));
    if (partition == null) {
      partition = open(new Scoped(x.instance, key), lookback);
      partitions.put(Scoped.of(x.instance, key), partition);
    }
    partition.arrive(x, time);
    return partition;
  }

  private Partition<H> open(Scoped name, long lookback) {
    return switch (keep.kind) {
      case UNBOUNDED, SLIDING_ROWS, SLIDING_TIME, SLIDING_ATTRIBUTE, SAME_DAY ->
          new SlidingPartition<>(this, name, lookback);
      case ROWS_BATCH, TIME_BATCH, CRON_BATCH, ATTRIBUTE_BATCH -> new BatchPartition<>(this, name);
      case SORTED_ROWS, SORTED_TIME -> new SortedPartition<>(this, name);
      case FIRST_UNIQUE, LAST_UNIQUE, FREQUENT, LOSSY_FREQUENT -> new KeyedPartition<>(this, name);
    };
  }

  /** Rows that never leave take no hold, or they would keep an input back for ever. */
  final void hold(H x) {
    if (x.hold == null && keep.rowsLeave()) {
      x.hold = out.hold();
    }
  }

  final void enter(H x, boolean silent) {
    hold(x);
    x.turn = nextTurn();
    delivery.add(new Move<>(x, true, silent));
  }

  final void leave(H x, boolean silent) {
    x.hold.release();
    delivery.add(new Move<>(x, false, silent));
  }

  /** Hands the delivery on, and forgets a partition that has nothing to remember. */
  final void finish(Partition<H> partition) {
    if (!delivery.isEmpty()) {
      onDelivery(delivery);
      delivery = emptied(delivery);
    }
    if (partition.isBlank()) {
      partitions.remove(Scoped.of(partition.name.instance(), partition.name.key()));
    }
  }

  /** The rows that wait for a batch. */
  final long waiting() {
    return partitions.values().stream().mapToLong(Partition::waiting).sum();
  }

  /** Empties a buffer, and lets go of its room if that is large. */
  static <E> List<E> emptied(List<E> buffer) {
    if (buffer.size() > 1024) {
      return new ArrayList<>();
    }
    buffer.clear();
    return buffer;
  }
}
