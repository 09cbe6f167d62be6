package cqlgen.runtime.round;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/** A lane's events that have been read and not released, by time and then as they were read. */
final class Waiting<T> {
  private static final Comparator<Event<?>> IN_TURN =
      Comparator.<Event<?>>comparingLong(e -> e.time).thenComparingLong(e -> e.serial);

  /** Kept out of the heap, which events that come in order then never enter. */
  private Event<T> earliest;

  private final PriorityQueue<Event<T>> others = new PriorityQueue<>(IN_TURN);
  private long serial;

  /** Null if there is none. */
  Event<T> earliest() {
    return earliest;
  }

  void add(Event<T> event) {
    event.serial = serial++;
    if (earliest == null) {
      earliest = event;
    } else if (event.time < earliest.time) {
      others.add(earliest);
      earliest = event;
    } else {
      others.add(event);
    }
  }

  Event<T> removeEarliest() {
    Event<T> removed = earliest;
    earliest = others.poll();
    return removed;
  }

  boolean holdsOnly(Event<T> event) {
    return earliest != null && earliest.equals(event) && others.isEmpty();
  }

  Stream<Event<T>> all() {
    return Stream.concat(Stream.ofNullable(earliest), others.stream());
  }

  List<Event<T>> inTurn() {
    return all().sorted(IN_TURN).toList();
  }
}
