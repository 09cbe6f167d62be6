package cqlgen.runtime.round;

import java.util.List;

/** A round while the clock is filling it. */
final class Cut {
  /**
   * The most events in a round: enough to make a tuple's cost vanish, and few enough to stay
   * cached.
   */
  static final int CAPACITY = 4096;

  /** Sorts the reject of a record after all that the event before it caused. */
  private static final byte[] AFTER_ALL = {(byte) 0xFF};

  final long wallTime;
  final Batch<Reject> rejects = new Batch<>(0);

  private final List<String> streams;
  private Origins origins = Origins.NONE;
  private long now;

  Cut(List<String> streams, long now, long wallTime) {
    this.streams = streams;
    this.now = now;
    this.wallTime = wallTime;
  }

  /** The stream time. */
  long now() {
    return now;
  }

  Origins origins() {
    return origins;
  }

  boolean isFull() {
    return origins.size() == CAPACITY;
  }

  <T> void add(Source<T> source, Lane.Event<T> event) {
    if (origins == Origins.NONE) {
      origins = new Origins(streams, CAPACITY);
    }
    now = event.time;
    source.release(event, origins.size());
    origins.add(source.number, event.records, event.index);
  }

  void reject(Reject reject) {
    rejects.add(reject, now, origins.size() - 1, false, AFTER_ALL);
  }
}
