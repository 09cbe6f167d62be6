package cqlgen.runtime.round;

import java.nio.ByteBuffer;

/**
 * The last part of a stamp: the choices on an event's way, as bytes that sort in depth-first order.
 * A choice is which of several results it was, or which of several readers got it. Null is the
 * empty path.
 */
final class Path {
  private Path() {}

  /** Where a timer's results start: timers due together go by operator, then by key. */
  static byte[] ofTimer(int rank, byte[] sortableKey) {
    return ByteBuffer.allocate(Integer.BYTES + sortableKey.length)
        .putInt(rank)
        .put(sortableKey)
        .array();
  }

  static byte[] append(byte[] path, int choice) {
    if (path == null) {
      return ByteBuffer.allocate(Integer.BYTES).putInt(choice).array();
    }
    return ByteBuffer.allocate(path.length + Integer.BYTES).put(path).putInt(choice).array();
  }
}
