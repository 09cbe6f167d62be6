package cqlgen.runtime.round;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.PriorityQueue;

/** One partition inside the clock. It keeps the watermark, and sorts events within the lateness. */
final class Lane<T> {
  /** An event that has been read and not yet released. */
  static final class Event<T> {
    T row;
    long time;
    boolean late;
    long serial;
    Records records;
    int index;
  }

  private record Queued<T>(Segment<T> segment, Runnable whenRead) {}

  final Source<T> source;
  final Segment.Partition partition;

  private final ArrayDeque<Queued<T>> queue = new ArrayDeque<>();
  private final PriorityQueue<Event<T>> sorting =
      new PriorityQueue<>(
          Comparator.<Event<T>>comparingLong(e -> e.time).thenComparingLong(e -> e.serial));

  /** Without lateness nothing needs sorting, and this one object serves for every event. */
  private final Event<T> reused = new Event<>();

  private Event<T> earliest;
  private Segment<T> current;
  private int next;
  private Segment.State state = Segment.State.FLOWING;
  private long greatest = Clock.MIN_TIME;
  private long greatestLine;
  private long watermark = Clock.MIN_TIME;
  private boolean onArrival;
  private long serial;
  private long nextOffset;

  Lane(Source<T> source, Segment.Partition partition) {
    this.source = source;
    this.partition = partition;
    this.nextOffset = partition.firstOffset();
  }

  void offer(Segment<T> segment, Runnable whenRead) {
    queue.addLast(new Queued<>(segment, whenRead));
  }

  /** The earliest event that has been read, or null. An earlier may come until it is settled. */
  Event<T> earliest() {
    return earliest;
  }

  /** Reads on until the earliest event is settled, or there is nothing more for now. */
  void fill(Cut cut) {
    while (!isSettled() && (current != null || nextSegment())) {
      if (next < current.size()) {
        read(next++, cut);
      }
      if (next == current.size()) {
        finishSegment();
      }
    }
  }

  private boolean isSettled() {
    return earliest != null && earliest.time <= watermark;
  }

  private boolean nextSegment() {
    if (queue.isEmpty()) {
      return false;
    }
    current = queue.peekFirst().segment();
    next = 0;
    return true;
  }

  private void finishSegment() {
    if (current.state() != Segment.State.PROBE) {
      state = current.state();
    }
    if (current.size() > 0) {
      nextOffset = current.records().line(current.size() - 1);
    }
    source.read += current.size();
    current = null;
    queue.removeFirst().whenRead().run();
  }

  private void read(int i, Cut cut) {
    T row = current.rows().get(i);
    if (row == null) {
      cut.reject(
          new Reject(
              source.stream,
              Reject.Kind.MALFORMED,
              current.reasons()[i],
              current.records().cause(i)));
      return;
    }
    long time = current.times()[i];
    // Time may have gone on without this lane while it was idle.
    watermark = Math.max(watermark, cut.now());
    onArrival = time == Segment.ON_ARRIVAL;
    if (onArrival) {
      watermark = Math.max(cut.wallTime, watermark);
      hold(row, watermark, false, i);
    } else if (time < watermark || time > cut.wallTime + source.timing.maxAhead()) {
      rejectLate(time, i, cut);
      hold(row, watermark, true, i);
    } else {
      if (time > greatest) {
        greatest = time;
        greatestLine = current.records().line(i);
        watermark = Math.max(time - source.timing.lateness(), watermark);
      }
      hold(row, time, false, i);
    }
  }

  private void rejectLate(long time, int i, Cut cut) {
    if (source.timing.rejectsLate()) {
      Reject.Cause record = current.records().cause(i);
      String cause =
          source.late.add(
              time, watermark, new LateEvents.Leader(partition.name(), greatestLine, greatest));
      cut.reject(
          new Reject(
              source.stream,
              Reject.Kind.LATE,
              partition.name() + ":" + record.line() + ": " + cause,
              record));
    }
  }

  private void hold(T row, long time, boolean late, int i) {
    Event<T> event = source.timing.lateness() == 0 && earliest == null ? reused : new Event<>();
    event.row = row;
    event.time = time;
    event.late = late;
    event.serial = serial++;
    event.records = current.records();
    event.index = i;
    if (earliest == null) {
      earliest = event;
    } else if (time < earliest.time) {
      sorting.add(earliest);
      earliest = event;
    } else {
      sorting.add(event);
    }
  }

  /** Releases the earliest event and, if there is no other lane to wait for, maybe more. */
  void release(Cut cut, boolean isAlone) {
    cut.add(source, earliest);
    earliest = sorting.poll();
    if (isAlone && earliest == null && current != null && source.timing.lateness() == 0) {
      releaseRun(cut);
    }
    fill(cut);
  }

  /** Takes the usual case, sound records in order, straight from the segment. */
  private void releaseRun(Cut cut) {
    long[] times = current.times();
    long ceiling = cut.wallTime + source.timing.maxAhead();
    int limit = Math.min(current.size(), next + cut.room());
    int end = next;
    int leader = -1;
    for (long least = watermark; end < limit; least = times[end++]) {
      if (times[end] < least || times[end] > ceiling || current.rows().get(end) == null) {
        break;
      }
      leader = times[end] > least ? end : leader;
    }
    if (leader >= 0) {
      greatest = times[leader];
      greatestLine = current.records().line(leader);
      watermark = greatest;
    }
    cut.addRun(source, current, next, end);
    next = end;
  }

  /** No event that has yet to be read will have a time below this. */
  long bound(long wallTime) {
    if (current == null && queue.isEmpty()) {
      if (isOver() || state == Segment.State.IDLE) {
        return Long.MAX_VALUE;
      }
      if (onArrival) {
        return Math.max(watermark, wallTime);
      }
    }
    return watermark;
  }

  /** Whether its events take the moment of their arrival, so that ties with them mean nothing. */
  boolean isOnArrival() {
    return onArrival;
  }

  long watermark() {
    return watermark;
  }

  boolean isOver() {
    return state.isLast();
  }

  boolean isInterrupted() {
    return state == Segment.State.INTERRUPTED;
  }

  /** The offset of the first message that has not been released. A line is an offset plus one. */
  long unreleasedOffset() {
    long offset = current != null && next > 0 ? current.records().line(next - 1) : nextOffset;
    if (earliest != null) {
      offset = Math.min(offset, earliest.records.line(earliest.index) - 1);
    }
    for (Event<T> event : sorting) {
      offset = Math.min(offset, event.records.line(event.index) - 1);
    }
    return offset;
  }
}
