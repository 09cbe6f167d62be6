package cqlgen.runtime.round;

import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.ArrayDeque;
import java.util.List;

/** One partition inside the clock. It keeps the watermark, and sorts events within the lateness. */
final class Lane<T> {
  private record Queued<T>(Segment<T> segment, Runnable whenRead) {}

  final Source<T> source;
  final Segment.Partition partition;

  private final ArrayDeque<Queued<T>> queue = new ArrayDeque<>();
  private final Waiting<T> waiting = new Waiting<>();

  /** Without lateness nothing needs sorting, and this one object serves for every event. */
  private final Event<T> reused = new Event<>();

  private Segment<T> current;
  private int next;
  private Segment.State state = Segment.State.FLOWING;
  private long greatest = Clock.MIN_TIME;
  private long greatestLine;
  private long watermark = Clock.MIN_TIME;
  private boolean onArrival;

  /** As of the start of the current segment. */
  private Progress progress;

  /** The event of the record read last, or null if that had none. */
  private Event<T> newest;

  /** The state of the last segment of all, once that has been offered. */
  private Segment.State lastState;

  Lane(Source<T> source, Segment.Partition partition) {
    this.source = source;
    this.partition = partition;
    this.progress = new Progress(null, Math.max(partition.firstOffset(), 0));
  }

  void offer(Segment<T> segment, Runnable whenRead) {
    queue.addLast(new Queued<>(segment, whenRead));
    lastState = segment.state().isLast() ? segment.state() : lastState;
  }

  /** The earliest event that has been read, or null. An earlier may come until it is settled. */
  Event<T> earliest() {
    return waiting.earliest();
  }

  /**
   * Reads on until the earliest event is settled, or there is nothing more for now. It stops before
   * a record that is to be rejected; see {@link #readAsBlocker}.
   */
  void fill(Cut cut) {
    while (!isSettled() && hasSegment() && !rejectsNext(cut)) {
      step(cut);
    }
  }

  /**
   * Reads on, if it can, once nothing else can be released. A reject thus has one place among the
   * results, however the records arrive, and it is the place that the Go runtime gives it.
   */
  boolean readAsBlocker(Cut cut) {
    if (!hasSegment()) {
      return false;
    }
    cut.advanceTo(watermark);
    step(cut);
    fill(cut);
    return true;
  }

  private boolean rejectsNext(Cut cut) {
    if (next == current.size() || onArrival) {
      return false;
    }
    return current.rows().get(next) == null
        || source.timing.rejectsLate() && isLate(current.times()[next], cut);
  }

  private boolean isLate(long time, Cut cut) {
    return time != Segment.ON_ARRIVAL
        && (time < Math.max(watermark, cut.now())
            || time > cut.wallTime + source.timing.maxAhead());
  }

  private boolean hasSegment() {
    return current != null || nextSegment();
  }

  private void step(Cut cut) {
    if (next < current.size()) {
      read(next++, cut);
    }
    if (next == current.size()) {
      finishSegment();
    }
  }

  private boolean isSettled() {
    return earliest() != null && earliest().time <= watermark;
  }

  private boolean nextSegment() {
    if (queue.isEmpty()) {
      return false;
    }
    current = queue.peekFirst().segment();
    next = progress.repeatsIn(current);
    source.read -= next;
    return true;
  }

  private void finishSegment() {
    if (current.state() == Segment.State.INTERRUPTED && source.filing != null) {
      // A later run reads on, so the lane still holds back what lies beyond its watermark.
      state = Segment.State.FLOWING;
    } else if (current.state() != Segment.State.PROBE) {
      state = current.state();
    }
    progress = progress.after(current, next);
    source.read += current.size();
    current = null;
    queue.removeFirst().whenRead().run();
  }

  private void read(int i, Cut cut) {
    T row = current.rows().get(i);
    if (row == null) {
      newest = null;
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
    } else if (isLate(time, cut)) {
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
    Event<T> event = source.timing.lateness() == 0 && earliest() == null ? reused : new Event<>();
    event.row = row;
    event.time = time;
    event.late = late;
    event.records = current.records();
    event.index = i;
    newest = event;
    waiting.add(event);
  }

  /** Releases the earliest event and, if there is no other lane to wait for, maybe more. */
  void release(Cut cut, boolean isAlone) {
    cut.add(source, waiting.removeEarliest());
    if (isAlone && earliest() == null && current != null && source.timing.lateness() == 0) {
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

  boolean expectsMore() {
    return lastState == null;
  }

  boolean isInterrupted() {
    return lastState == Segment.State.INTERRUPTED;
  }

  /** Empties the queue before the last checkpoint. What cannot be read again goes into that. */
  void stop(Cut cut) {
    if (source.filing.canReplay()) {
      queue.forEach(queued -> queued.whenRead().run());
      return;
    }
    while (hasSegment()) {
      step(cut);
    }
  }

  private Progress progress() {
    return current == null ? progress : progress.after(current, next);
  }

  /** The offset of the first message that has not been released. A line is an offset plus one. */
  long unreleasedOffset() {
    return waiting.all().mapToLong(event -> event.line() - 1).reduce(progress().next(), Math::min);
  }

  /**
   * Whether the one waiting event is simply left to be read again. That is the usual case, in which
   * the checkpoint then fits any declaration of the input.
   */
  private boolean putsBack() {
    return source.filing.canReplay() && waiting.holdsOnly(newest) && !newest.late;
  }

  /** The records behind the saved position that the source has yet to count. */
  long uncounted() {
    return (current == null ? 0 : next) - (putsBack() ? 1 : 0);
  }

  SavedInput.Partition save() {
    StateWriter out = new StateWriter();
    out.number(watermark);
    out.number(greatest);
    out.number(greatestLine);
    Progress reached = progress();
    if (putsBack()) {
      return new SavedInput.Partition(
          new Progress(reached.bookmark(), reached.next() - 1), 0, out.toBytes());
    }
    List<Event<T>> events = waiting.inTurn();
    events.forEach(event -> event.save(source.filing.schema(), out));
    return new SavedInput.Partition(reached, events.size(), out.toBytes());
  }

  void restore(SavedInput.Partition saved, long now) {
    StateReader in = new StateReader(saved.lane());
    progress = source.filing.canReplay() ? saved.progress() : Progress.NONE;
    watermark = Math.max(in.number(), now);
    greatest = in.number();
    greatestLine = in.number();
    for (int i = 0; i < saved.waiting(); i++) {
      Event<T> event = Event.restore(source.filing.schema(), in);
      // An edit may have joined this input to one that was further on.
      event.time = Math.max(event.time, now);
      waiting.add(event);
    }
  }
}
