package cqlgen.runtime.operator.window;

import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import cqlgen.runtime.state.Table;
import cqlgen.runtime.state.Timers;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/** The rows of one key of a window. Its {@link Retention} decides when they enter and leave. */
public abstract class WindowPartition<T, H extends Held<T>> extends Table.Entry<Object> {
  final Keeper<T, H> keeper;
  final Scoped name;
  final Timers.Timer<WindowPartition<?, ?>> timer = new Timers.Timer<>(this);

  /**
   * The key by which its rows are routed, unless it is {@linkplain Retention#isDivisible
   * divisible}.
   */
  Object route;

  /** Whether its rows are saved by the {@link Stowage}. */
  boolean isStowed;

  private byte[] timerKey;

  WindowPartition(Keeper<T, H> keeper, Scoped name) {
    super(Scoped.of(name.instance(), name.key()));
    this.keeper = keeper;
    this.name = name;
  }

  /** Makes the timers that the partitions of one operator share. */
  public static Timers<WindowPartition<?, ?>> timers() {
    return new Timers<WindowPartition<?, ?>>(
            (a, b) -> Arrays.compareUnsigned(a.timerKey(), b.timerKey()), WindowPartition::fire)
        .changing(WindowPartition::change);
  }

  /** Comes before a change of it or its rows, other than by an arrival. */
  final void change() {
    keeper.partitions.change(this);
  }

  abstract void arrive(H x, long time);

  /** Whether a new partition would behave the same. */
  abstract boolean isBlank();

  /** How many rows or keys it keeps. */
  abstract int size();

  /** The collections that it has its rows in. */
  abstract List<Collection<H>> rows();

  /** Makes the delivery of a timer, and sets the next. */
  void expire(long due) {
    throw new IllegalStateException("this window sets no timers");
  }

  /** The row that came so many places before the latest, or null. */
  H earlier(long distance) {
    throw new IllegalStateException("this window cannot look back");
  }

  /** The rows that wait for a batch. */
  long waiting() {
    return 0;
  }

  final void setTimer(long due) {
    keeper.timers.set(timer, due);
  }

  final void setTimerForEnd(long time) {
    setTimer(Retention.endAfter(time));
  }

  private void fire(long due) {
    keeper.onTimer(due, timerKey());
    expire(due);
    keeper.finish(this);
  }

  /** Orders timers that are due together, whichever tasks have them. */
  private byte[] timerKey() {
    if (timerKey == null) {
      timerKey =
          Sort.by(
              Sort.ascending(name.instance()),
              Sort.ascending(keeper.isRight),
              Sort.ascending(name.key()));
    }
    return timerKey;
  }

  final H beforeLatest(List<H> rows, long distance) {
    return distance < rows.size() ? rows.get(rows.size() - 1 - (int) distance) : null;
  }

  void save(StateWriter state) {
    for (Collection<H> some : rows()) {
      state.each(isStowed ? List.<H>of() : some, x -> keeper.saveRow(x, state));
    }
  }

  final void stowIfLarge() {
    if (!isStowed && keeper.stowage.isWantedBy(this)) {
      isStowed = true;
      stowAll();
    }
  }

  void stowAll() {
    rows().forEach(some -> some.forEach(this::stow));
  }

  void stow(H x) {
    x.stowed = keeper.stowage.add(name, state -> keeper.saveRow(x, state));
  }

  void unstow(Held<T> x) {
    keeper.stowage.remove(x.stowed);
  }

  /** Reads a row, and returns what adds it. One that has not entered is of the last collection. */
  Runnable restoreStowed(StateReader state, Predicate<Object> owns) {
    H x = keeper.restoreRow(name.instance(), state);
    if (keeper.retention.isDivisible() && !isOwn(x, owns)) {
      return () -> {};
    }
    return () -> rows().get(x.turn == null ? rows().size() - 1 : 0).add(x);
  }

  private boolean isOwn(H x, Predicate<Object> owns) {
    return owns.test(keeper.inflow.split().of(x.row));
  }

  void restore(StateReader state) {
    rows().forEach(some -> state.each(() -> some.add(keeper.restoreRow(name.instance(), state))));
  }

  @Override
  protected final boolean goesTo(Predicate<Object> owns) {
    if (!keeper.retention.isDivisible()) {
      return owns.test(route);
    }
    rows().forEach(some -> some.removeIf(x -> !isOwn(x, owns)));
    return true;
  }

  /** Takes in the rows that another task had of a divisible partition. */
  final void absorb(WindowPartition<T, H> other) {
    for (int i = 0; i < rows().size(); i++) {
      rows().get(i).addAll(other.rows().get(i));
    }
  }

  /** Sets the timer of a partition that has been restored. */
  void resume() {
    keeper.timers.resume(timer);
  }
}
