package cqlgen.runtime.operator.window;

import cqlgen.runtime.state.Key;
import java.nio.ByteBuffer;

/** Makes keys whose unsigned bytes sort as their terms do. NULL is the smallest value. */
public final class Sort {
  private Sort() {}

  public static byte[] ascending(Object value) {
    return Key.sortable(value);
  }

  public static byte[] descending(Object value) {
    byte[] bytes = Key.sortable(value);
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) ~bytes[i];
    }
    return bytes;
  }

  /** Sorts by the first term, and among equals by the next. */
  public static byte[] by(byte[]... terms) {
    int length = 0;
    for (byte[] term : terms) {
      length += term.length;
    }
    ByteBuffer joined = ByteBuffer.allocate(length);
    for (byte[] term : terms) {
      joined.put(term);
    }
    return joined.array();
  }
}
