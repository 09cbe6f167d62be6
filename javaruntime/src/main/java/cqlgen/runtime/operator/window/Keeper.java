package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Output;
import cqlgen.runtime.state.Codec;
import cqlgen.runtime.state.State;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import cqlgen.runtime.state.Table;
import cqlgen.runtime.state.Timers;
import cqlgen.runtime.value.Turn;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Turns the arrivals and timers of one input into deliveries. H is what is kept of a row. */
public abstract class Keeper<T, H extends Held<T>> {
  /** One entry of a delivery. A silent one changes the aggregates but has no result. */
  public record Move<H>(H held, boolean enters, boolean silent) {}

  public final Retention<T> retention;
  public final Table<WindowPartition<T, H>> partitions =
      new Table<>(new Codec<WindowPartition<T, H>>(this::savePartition, this::restorePartition))
          .merging(WindowPartition::absorb);
  final Stowage stowage = new Stowage(this);

  protected final Inflow<T> inflow;
  final Timers<WindowPartition<?, ?>> timers;

  /** How far the window looks back. An unbounded one stores no rows beyond that. */
  final long lookback;

  /** Of two timers of one instance that are due together, the left input's fires first. */
  final boolean isRight;

  private final Output<?> out;

  /** What has not been handed on yet. */
  List<Move<H>> delivery = new ArrayList<>();

  protected Keeper(
      Retention<T> retention,
      Inflow<T> inflow,
      long lookback,
      Timers<WindowPartition<?, ?>> timers,
      boolean isRight,
      Output<?> out) {
    this.inflow = inflow;
    this.lookback = lookback;
    this.retention = retention;
    this.timers = timers;
    this.isRight = isRight;
    this.out = out;
  }

  /** Numbers the next row that enters the operator. */
  protected abstract Turn nextTurn();

  /** Announces that the deliveries to come are those of a partition's timer. */
  protected abstract void onTimer(long deadline, byte[] sortableKey);

  protected abstract void onDelivery(List<Move<H>> moves);

  /** Writes what the operator has added to a {@link Held}. */
  protected abstract void saveExtras(H x, StateWriter state);

  protected abstract H restoreExtras(T row, Object instance, StateReader state);

  /** Shows the rows that this task has after a restore, in no order. */
  protected void onRestored(Stream<H> rows) {}

  /** Computes what must be known of a row before anything changes. */
  void describe(H x) {
    retention.describe(x);
  }

  /** Makes a row's delivery, which {@link #finish} hands on. An overflow changes nothing. */
  protected final WindowPartition<T, H> arrive(H x, long time) {
    x.instance = retention.instance.of(x.row);
    Object key = retention.partition.of(x.row);
    describe(x);

    WindowPartition<T, H> partition = partitions.get(Scoped.of(x.instance, key));
    if (partition == null) {
      partition = retention.open(this, new Scoped(x.instance, key));
      partition.route = retention.isDivisible() ? null : inflow.split().of(x.row);
      partitions.add(partition);
    }
    x.partition = partition;
    if (partition.isStowed) {
      partition.stow(x);
    }
    partition.arrive(x, time);
    return partition;
  }

  /** Comes before a change of a row, other than in a delivery of its own partition. */
  protected void change(H x) {
    if (x.partition != null) {
      x.partition.change();
    }
    stowage.change(x.stowed);
  }

  /** Rows that never leave take no hold, or they would keep an input back for ever. */
  final void hold(H x) {
    if (x.hold == null && retention.rowsLeave()) {
      x.hold = out.hold();
    }
  }

  final void enter(H x, boolean silent) {
    stowage.change(x.stowed);
    hold(x);
    x.turn = nextTurn();
    delivery.add(new Move<>(x, true, silent));
  }

  final void leave(H x, boolean silent) {
    x.partition.unstow(x);
    x.hold.release();
    delivery.add(new Move<>(x, false, silent));
  }

  /** Hands the delivery on, and forgets a partition that has nothing to remember. */
  protected final void finish(WindowPartition<T, H> partition) {
    if (!delivery.isEmpty()) {
      onDelivery(delivery);
      delivery = emptied(delivery);
    }
    if (partition.isBlank()) {
      partitions.remove(partition);
    } else {
      partition.stowIfLarge();
    }
  }

  /** The rows of large partitions, as state that must come after {@link #partitions}. */
  public final State stowedRows() {
    return stowage;
  }

  /** The rows that wait for a batch. */
  public final long waiting() {
    return partitions.stream().mapToLong(WindowPartition::waiting).sum();
  }

  private void savePartition(WindowPartition<T, H> partition, StateWriter state) {
    state.value(partition.name.instance());
    state.value(partition.name.key());
    state.value(partition.route);
    partition.timer.save(state);
    partition.save(state);
  }

  private WindowPartition<T, H> restorePartition(StateReader state) {
    WindowPartition<T, H> partition =
        retention.open(this, new Scoped(state.value(), state.value()));
    partition.route = state.value();
    partition.timer.restore(state);
    partition.restore(state);
    return partition;
  }

  /** For a partition that has gone to another task, it gives one that nothing keeps. */
  final WindowPartition<T, H> restoredOrBlank(Scoped name) {
    WindowPartition<T, H> partition = partitions.get(Scoped.of(name.instance(), name.key()));
    return partition == null ? retention.open(this, name) : partition;
  }

  /** Follows the restoring of all partitions and their rows. */
  final void resume() {
    for (WindowPartition<T, H> partition : partitions.stream().toList()) {
      if (partition.isBlank()) {
        partitions.remove(partition);
      } else {
        partition.rows().forEach(some -> some.forEach(x -> x.partition = partition));
        partition.resume();
        partition.stowIfLarge();
      }
    }
    onRestored(
        partitions.stream().flatMap(each -> each.rows().stream()).flatMap(Collection::stream));
  }

  protected final void saveRow(H x, StateWriter state) {
    state.row(inflow.schema(), x.row);
    saveExtras(x, state);
    state.number(x.at);
    state.bytes(x.order);
    state.number(x.turn == null ? 0 : x.turn.row());
  }

  protected final H restoreRow(Object instance, StateReader state) {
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
