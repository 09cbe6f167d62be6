package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Output;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import cqlgen.runtime.value.Turn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Turns the arrivals and timers of one input into deliveries. H is what is kept of a row. */
abstract class Keeper<T, H extends Held<T>> {
  /** One entry of a delivery. A silent one changes the aggregates but has no result. */
  record Move<H>(H held, boolean enters, boolean silent) {}

  final Keep<T> keep;
  final Inflow<T> inflow;
  final Deadlines deadlines;

  /** Of two timers of one instance that are due together, the left input's fires first. */
  final boolean isRight;

  private final long lookback;
  private final Output<?> out;
  private final Map<Object, Partition<H>> partitions = new HashMap<>();
  private List<Move<H>> delivery = new ArrayList<>();

  Keeper(
      Keep<T> keep,
      Inflow<T> inflow,
      long lookback,
      Deadlines deadlines,
      boolean isRight,
      Output<?> out) {
    this.inflow = inflow;
    this.lookback = lookback;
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

  /** Writes what the operator has added to a {@link Held}. */
  abstract void saveExtras(H x, StateWriter state);

  abstract H restoreExtras(T row, Object instance, StateReader state);

  /** Makes a row's delivery, which {@link #finish} hands on. An overflow changes nothing. */
  final Partition<H> arrive(H x, long time) {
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
      partition = open(new Scoped(x.instance, key));
      partition.route = keep.isDivisible() ? null : inflow.split().of(x.row);
      partitions.put(Scoped.of(x.instance, key), partition);
    }
    partition.arrive(x, time);
    return partition;
  }

  private Partition<H> open(Scoped name) {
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

  final void savePartitions(StateWriter state) {
    state.each(
        partitions.values(),
        partition -> {
          state.value(partition.name.instance());
          state.value(partition.name.key());
          state.value(partition.route);
          state.int64(partition.deadline == Deadlines.NEVER ? null : partition.deadline);
          partition.save(state);
        });
  }

  /** Takes this task's share of one part, and shows each row of that to {@code onTaken}. */
  final void restorePartitions(StateReader state, Predicate<Object> owns, Consumer<H> onTaken) {
    state.each(() -> restorePartition(state, owns, onTaken));
  }

  private void restorePartition(StateReader state, Predicate<Object> owns, Consumer<H> onTaken) {
    Scoped name = new Scoped(state.value(), state.value());
    Object key = Scoped.of(name.instance(), name.key());
    Partition<H> partition = Objects.requireNonNullElseGet(partitions.get(key), () -> open(name));
    partition.route = state.value();
    long deadline = Objects.requireNonNullElse(state.int64(0), Deadlines.NEVER);
    partition.restore(
        state,
        () -> {
          H x = restoreRow(name.instance(), state);
          if (!owns.test(keep.isDivisible() ? inflow.split().of(x.row) : partition.route)) {
            return null;
          }
          onTaken.accept(x);
          return x;
        });
    if (keep.isDivisible() ? !partition.isBlank() : owns.test(partition.route)) {
      partitions.put(key, partition);
      partition.resume(deadline);
    }
  }

  final void saveRow(H x, StateWriter state) {
    state.row(inflow.schema(), x.row);
    saveExtras(x, state);
    state.number(x.at);
    state.bytes(x.order);
    state.number(x.turn == null ? 0 : x.turn.row());
  }

  final H restoreRow(Object instance, StateReader state) {
    H x = restoreExtras(state.row(inflow.schema()), instance, state);
    x.instance = instance;
    x.at = state.number();
    x.order = state.bytes();
    long turn = state.number();
    x.turn = turn == 0 ? null : new Turn(turn, 0);
    hold(x);
    return x;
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
