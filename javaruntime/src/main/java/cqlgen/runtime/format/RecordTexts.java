package cqlgen.runtime.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;

/** The lines and texts of a chunk's records. It is immutable, so any thread may use it. */
public final class RecordTexts {
  private final byte[] bytes;
  private final int size;

  /** The start and the end of each record in turn. */
  private final int[] bounds;

  private final long[] lines;

  RecordTexts(byte[] bytes, int size, int[] bounds, long[] lines) {
    this.bytes = bytes;
    this.size = size;
    this.bounds = bounds;
    this.lines = lines;
  }

  public int size() {
    return size;
  }

  /** Returns the line on which a record starts. */
  public long line(int record) {
    return lines[Objects.checkIndex(record, size)];
  }

  /** Returns a record as read, without its line ending, or the start of one that is too long. */
  public String text(int record) {
    int start = start(Objects.checkIndex(record, size));
    return new String(bytes, start, bounds[2 * record + 1] - start, UTF_8);
  }

  int start(int record) {
    return bounds[2 * record];
  }

  public void writeTo(DataOutput out) throws IOException {
    int from = size == 0 ? 0 : bounds[0];
    int to = size == 0 ? 0 : bounds[2 * size - 1];
    ByteBuffer index = indexFor(size);
    for (int i = 0; i < size; i++) {
      index.putInt(bounds[2 * i] - from).putInt(bounds[2 * i + 1] - from).putLong(lines[i]);
    }
    out.writeInt(size);
    out.write(index.array());
    out.writeInt(to - from);
    out.write(bytes, from, to - from);
  }

  /** Reads what {@link #writeTo} wrote. */
  public static RecordTexts readFrom(DataInput in) throws IOException {
    int size = in.readInt();
    ByteBuffer index = indexFor(size);
    in.readFully(index.array());
    int[] bounds = new int[2 * size];
    long[] lines = new long[size];
    for (int i = 0; i < size; i++) {
      bounds[2 * i] = index.getInt();
      bounds[2 * i + 1] = index.getInt();
      lines[i] = index.getLong();
    }
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return new RecordTexts(bytes, size, bounds, lines);
  }

  private static ByteBuffer indexFor(int records) {
    return ByteBuffer.allocate(records * (2 * Integer.BYTES + Long.BYTES));
  }
}
