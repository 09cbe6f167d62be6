package cqlgen.runtime.state;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;

/**
 * Fires timers by deadline, and those that are due together by the order of their owners. Most are
 * set in the order that they fall due, and then cost no search.
 *
 * <p>A timer is saved within its owner's entry in a table or log, and so goes to the same task.
 */
public final class Timers<T> implements State {
  public static final long NEVER = Long.MAX_VALUE;

  /** When reference data arrives, which neither ages nor goes. */
  public static final long START_OF_TIME = -(1L << 62);

  /** A timer, which can be set again and again. While set, it is in a circular queue. */
  public static final class Timer<T> {
    private final T owner;
    private long deadline = NEVER;
    private Timer<T> earlier;
    private Timer<T> later;

    public Timer(T owner) {
      this.owner = owner;
    }

    /** It is {@link #NEVER} unless the timer is set. */
    public long deadline() {
      return deadline;
    }

    public void save(StateWriter out) {
      out.numberOrNull(deadline == NEVER ? null : deadline);
    }

    /** Reads the deadline, which counts only after {@link Timers#resume}. */
    public void restore(StateReader in) {
      deadline = Objects.requireNonNullElse(in.numberOrNull(), NEVER);
    }
  }

  private final Comparator<T> order;
  private final ObjLongConsumer<T> onDue;
  private final Timer<T> inOrder = newQueue();

  /** A queue for each deadline that was set while a later one was in {@link #inOrder}. */
  private final NavigableMap<Long, Timer<T>> outOfOrder = new TreeMap<>();

  private Consumer<T> change = owner -> {};
  private long earliest = NEVER;

  /** A timer that fires may set others, for later deadlines. */
  public Timers(Comparator<T> order, ObjLongConsumer<T> onDue) {
    this.order = order;
    this.onDue = onDue;
  }

  /**
   * Says how the table or log of an owner is told of a change, which it is before a timer fires.
   */
  public Timers<T> changing(Consumer<T> owner) {
    change = owner;
    return this;
  }

  private static <T> Timer<T> newQueue() {
    Timer<T> head = new Timer<>(null);
    head.earlier = head;
    head.later = head;
    return head;
  }

  /** No timer is due before this. */
  public long earliest() {
    return earliest;
  }

  /** Sets or moves a timer, or with {@link #NEVER} cancels it. */
  public void set(Timer<T> timer, long deadline) {
    if (timer.deadline != deadline) {
      cancel(timer);
      timer.deadline = deadline;
      resume(timer);
    }
  }

  /** Sets a timer that has been restored. */
  public void resume(Timer<T> timer) {
    if (timer.deadline == NEVER) {
      return;
    }
    Timer<T> queue =
        inOrder.later.owner == null || inOrder.earlier.deadline <= timer.deadline
            ? inOrder
            : outOfOrder.computeIfAbsent(timer.deadline, deadline -> newQueue());
    timer.earlier = queue.earlier;
    timer.later = queue;
    queue.earlier.later = timer;
    queue.earlier = timer;
    earliest = Math.min(earliest, timer.deadline);
  }

  private void cancel(Timer<T> timer) {
    if (timer.deadline == NEVER) {
      return;
    }
    timer.earlier.later = timer.later;
    timer.later.earlier = timer.earlier;
    if (!outOfOrder.isEmpty() && timer.earlier.equals(timer.later)) {
      outOfOrder.remove(timer.deadline, timer.later);
    }
    timer.earlier = null;
    timer.later = null;
    timer.deadline = NEVER;
  }

  /** Fires the timers that are due by a time. */
  public void advanceTo(long time) {
    while (earliest <= time && earliest != NEVER) {
      long deadline = earliest;
      List<T> due = new ArrayList<>(1);
      take(inOrder, deadline, due);
      if (!outOfOrder.isEmpty()) {
        take(outOfOrder.firstEntry().getValue(), deadline, due);
      }
      earliest =
          Math.min(inOrder.later.deadline, outOfOrder.isEmpty() ? NEVER : outOfOrder.firstKey());
      due.sort(order);
      for (T owner : due) {
        onDue.accept(owner, deadline);
      }
    }
  }

  private void take(Timer<T> queue, long deadline, List<T> due) {
    while (queue.later.deadline == deadline) {
      change.accept(queue.later.owner);
      due.add(queue.later.owner);
      cancel(queue.later);
    }
  }

  /** That of the bytes of {@link Timer#save}. */
  @Override
  public int version() {
    return 1;
  }

  @Override
  public void restore(StateReader in, Predicate<Object> owns) {}
}
