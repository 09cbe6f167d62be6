package cqlgen.runtime.state;

import cqlgen.runtime.format.RowWriter;
import cqlgen.runtime.format.Schema;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.Consumer;

/**
 * Writes what {@link StateReader} reads. Checkpoints of format 1 hold these bytes, so no encoding
 * here may change.
 */
public final class StateWriter implements RowWriter {
  static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** The tag of NULL. Any other tag is one more than the number of bytes that follow. */
  static final int ABSENT = 0;

  private byte[] buffer;
  private int size;

  public StateWriter() {
    this(256);
  }

  StateWriter(int room) {
    buffer = new byte[room];
  }

  /** What has been written. */
  public byte[] toBytes() {
    return Arrays.copyOf(buffer, size);
  }

  /** Starts anew, and keeps the buffer. */
  public void clear() {
    size = 0;
  }

  public int size() {
    return size;
  }

  /** What has been written, without a copy. */
  public ByteBuffer view() {
    return ByteBuffer.wrap(buffer, 0, size);
  }

  /** Adds bytes as they are. */
  void append(byte[] bytes) {
    leaveRoom(bytes.length);
    System.arraycopy(bytes, 0, buffer, size - bytes.length, bytes.length);
  }

  void leaveRoom(int bytes) {
    reserve(bytes);
    size += bytes;
  }

  /** Leaves room for the length of what follows, and returns where that starts. */
  int beginSized() {
    leaveRoom(2);
    return size;
  }

  /** Fills in the length as a count. Few need more than the room that was left. */
  void endSized(int start) {
    int length = size - start;
    int bytes = length <= Byte.MAX_VALUE ? 1 : Integer.BYTES;
    if (bytes > 1) {
      leaveRoom(bytes - 1);
      System.arraycopy(buffer, start, buffer, start + bytes - 1, length);
      ByteBuffer.wrap(buffer).order(ByteOrder.LITTLE_ENDIAN).putInt(start - 1, length << 1);
    }
    buffer[start - 2] = (byte) (bytes + 1);
    buffer[start - 1] = (byte) (length << 1);
  }

  /** Small numbers of either sign take few bytes. */
  public void number(long value) {
    long zigzag = value << 1 ^ value >> 63;
    int length = (Long.SIZE + 7 - Long.numberOfLeadingZeros(zigzag)) >> 3;
    reserve(1 + Long.BYTES);
    buffer[size] = (byte) (length + 1);
    WORD.set(buffer, size + 1, zigzag);
    size += 1 + length;
  }

  public void count(int value) {
    number(value);
  }

  public void numberOrNull(Long value) {
    int64(value == null ? 0 : value, value == null);
  }

  public void flag(boolean value) {
    number(value ? 1 : 0);
  }

  /** Writes bytes, or null. */
  public void bytes(byte[] value) {
    if (present(value)) {
      bytes(value, 0, value.length);
    }
  }

  public void bytes(byte[] value, int from, int to) {
    number(to - from);
    reserve(to - from);
    System.arraycopy(value, from, buffer, size, to - from);
    size += to - from;
  }

  public <T> void row(Schema<T> schema, T row) {
    schema.write(row, this);
  }

  /** Writes how many elements there are, and then has each written. */
  public <E> void each(Collection<E> elements, Consumer<E> writer) {
    count(elements.size());
    elements.forEach(writer);
  }

  /** Writes an integer of any size, or null. */
  public void integer(BigInteger value) {
    bytes(value == null ? null : value.toByteArray());
  }

  /** Writes a value of any column type, a {@link Key} or null, after a letter for its class. */
  public void value(Object value) {
    if (value instanceof String text) {
      letter('T').text(text);
    } else if (value instanceof Long integer) {
      longValue(integer);
    } else if (value instanceof Integer integer) {
      letter('I').number(integer);
    } else if (value instanceof Key key) {
      letter('K').count(key.values.length);
      for (Object part : key.values) {
        value(part);
      }
    } else if (value instanceof Double real) {
      doubleValue(real);
    } else if (value instanceof Float real) {
      letter('F').real(real);
    } else if (value instanceof Short integer) {
      letter('S').number(integer);
    } else if (value instanceof Byte integer) {
      letter('B').number(integer);
    } else if (value instanceof Boolean flag) {
      letter('Z').flag(flag);
    } else if (present(value)) {
      letter('N').decimal((BigDecimal) value);
    }
  }

  /** Is like {@link #value}, without a box. */
  public void longValue(long value) {
    letter('L').number(value);
  }

  /** Likewise. */
  public void doubleValue(double value) {
    letter('D').float64(value);
  }

  /** Is like {@link #value} for a text that is the first bytes of two words, highest first. */
  void asciiValue(long high, long low, int length) {
    letter('T').number(length);
    reserve(2 * Long.BYTES);
    WORD.set(buffer, size, Long.reverseBytes(high));
    WORD.set(buffer, size + Long.BYTES, Long.reverseBytes(low));
    size += length;
  }

  private StateWriter letter(char letter) {
    reserve(1);
    buffer[size++] = (byte) letter;
    return this;
  }

  /** Writes NULL if the value is null, and otherwise nothing. */
  private boolean present(Object value) {
    if (value == null) {
      absent();
    }
    return value != null;
  }

  private void reserve(int more) {
    if (size + more > buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.max(size + more, 2 * buffer.length));
    }
  }

  @Override
  public void absent() {
    reserve(1);
    buffer[size++] = ABSENT;
  }

  @Override
  public void bool(boolean value) {
    flag(value);
  }

  @Override
  public void int64(long value) {
    number(value);
  }

  @Override
  public void real(float value) {
    number(Float.floatToRawIntBits(value));
  }

  @Override
  public void float64(double value) {
    number(Double.doubleToRawLongBits(value));
  }

  @Override
  public void text(String value) {
    bytes(value == null ? null : value.getBytes(StandardCharsets.UTF_8));
  }

  /** Keeps the scale, on which equality and the hash depend. */
  @Override
  public void decimal(BigDecimal value) {
    if (present(value)) {
      number(value.scale());
      integer(value.unscaledValue());
    }
  }
}
