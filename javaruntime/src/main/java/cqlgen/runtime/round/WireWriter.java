package cqlgen.runtime.round;

import cqlgen.runtime.format.RowWriter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Writes what {@link WireReader} reads. Both ends run the same jar, so there is no version. */
public final class WireWriter implements RowWriter {
  static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** The tag of NULL. Any other tag is one more than the number of bytes that follow. */
  static final int ABSENT = 0;

  private byte[] buffer = new byte[256];
  private int size;

  /** Returns what was written, padded so that the reader can load whole words, and starts anew. */
  byte[] take() {
    byte[] written = Arrays.copyOf(buffer, size + Long.BYTES);
    size = 0;
    return written;
  }

  /** Small numbers of either sign take few bytes. */
  void number(long value) {
    long zigzag = value << 1 ^ value >> 63;
    int length = (Long.SIZE + 7 - Long.numberOfLeadingZeros(zigzag)) >> 3;
    reserve(1 + Long.BYTES);
    buffer[size] = (byte) (length + 1);
    WORD.set(buffer, size + 1, zigzag);
    size += 1 + length;
  }

  void flag(boolean value) {
    number(value ? 1 : 0);
  }

  void bytes(byte[] value) {
    if (present(value)) {
      bytes(value, 0, value.length);
    }
  }

  void bytes(byte[] value, int from, int to) {
    number(to - from);
    reserve(to - from);
    System.arraycopy(value, from, buffer, size, to - from);
    size += to - from;
  }

  /** Writes NULL if the value is null, and otherwise nothing. */
  private boolean present(Object value) {
    if (value == null) {
      reserve(1);
      buffer[size++] = ABSENT;
    }
    return value != null;
  }

  private void reserve(int more) {
    if (size + more > buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.max(size + more, 2 * buffer.length));
    }
  }

  @Override
  public void bool(Boolean value) {
    if (present(value)) {
      flag(value);
    }
  }

  @Override
  public void int8(Byte value) {
    if (present(value)) {
      number(value);
    }
  }

  @Override
  public void int16(Short value) {
    if (present(value)) {
      number(value);
    }
  }

  @Override
  public void int32(Integer value) {
    if (present(value)) {
      number(value);
    }
  }

  @Override
  public void int64(Long value) {
    if (present(value)) {
      number(value);
    }
  }

  @Override
  public void real(Float value) {
    if (present(value)) {
      number(Float.floatToRawIntBits(value));
    }
  }

  @Override
  public void float64(Double value) {
    if (present(value)) {
      number(Double.doubleToRawLongBits(value));
    }
  }

  @Override
  public void text(String value) {
    bytes(value == null ? null : value.getBytes(StandardCharsets.UTF_8));
  }

  @Override
  public void timestamp(Long value) {
    int64(value);
  }
}
