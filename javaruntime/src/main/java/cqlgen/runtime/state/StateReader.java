package cqlgen.runtime.state;

import cqlgen.runtime.format.RowReader;
import cqlgen.runtime.format.Schema;
import cqlgen.runtime.format.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads what {@link StateWriter} wrote, in the same order. */
public final class StateReader implements RowReader {
  private final byte[] buffer;
  private int at;
  private boolean wasNull;

  public StateReader(byte[] buffer) {
    this.buffer = buffer;
  }

  public boolean hasMore() {
    return at < buffer.length;
  }

  /** Passes over some bytes, and returns where they start. */
  int skip(int length) {
    at += length;
    return at - length;
  }

  public long number() {
    int length = buffer[at] - 1;
    long word = wordAt(at + 1);
    long zigzag = length == Long.BYTES ? word : word & (1L << 8 * length) - 1;
    at += 1 + length;
    return zigzag >>> 1 ^ -(zigzag & 1);
  }

  private long wordAt(int from) {
    return from + Long.BYTES <= buffer.length
        ? (long) StateWriter.WORD.get(buffer, from)
        : (long) StateWriter.WORD.get(Arrays.copyOfRange(buffer, from, from + Long.BYTES), 0);
  }

  public int count() {
    return (int) number();
  }

  public Long numberOrNull() {
    return absent() ? null : number();
  }

  public boolean flag() {
    return number() != 0;
  }

  public byte[] bytes() {
    if (absent()) {
      return null;
    }
    int length = count();
    at += length;
    return Arrays.copyOfRange(buffer, at - length, at);
  }

  public String text() {
    if (absent()) {
      return null;
    }
    int length = count();
    at += length;
    return Words.asciiEnd(buffer, at - length, at) == at
        ? Words.ascii(buffer, at - length, at)
        : new String(buffer, at - length, length, StandardCharsets.UTF_8);
  }

  public <T> T row(Schema<T> schema) {
    return schema.read(this);
  }

  /** Reads a count, and then has so many elements read. */
  public void each(Runnable reader) {
    for (int left = count(); left > 0; left--) {
      reader.run();
    }
  }

  public BigInteger integer() {
    byte[] bytes = bytes();
    return bytes == null ? null : new BigInteger(bytes);
  }

  /** Reads a value of the type that was written, which the caller knows. */
  @SuppressWarnings("unchecked") // State is restored only into an operator with its fingerprint.
  public <V> V value() {
    return (V) valueAfter(buffer[at++]);
  }

  /** Is like {@link #value}, but gives a stand-in for NULL and sets {@link #wasNull}. */
  public <V> V valueOr(V standIn) {
    V value = value();
    wasNull = value == null;
    return wasNull ? standIn : value;
  }

  private Object valueAfter(byte letter) {
    return switch (letter) {
      case StateWriter.ABSENT -> null;
      case 'T' -> text();
      case 'L' -> int64(0);
      case 'I' -> int32(0);
      case 'K' -> key();
      case 'D' -> float64(0);
      case 'F' -> real(0);
      case 'S' -> int16(0);
      case 'B' -> int8(0);
      case 'Z' -> bool(0);
      case 'N' -> decimal(0);
      default -> throw new IllegalStateException("saved state has a value of no known type");
    };
  }

  private Key key() {
    Object[] values = new Object[count()];
    Arrays.setAll(values, i -> value());
    return values.length == 0 ? Key.none() : Key.of(values);
  }

  /** Whether all has been read. */
  public boolean isAtEnd() {
    return at == buffer.length;
  }

  /** Takes a NULL if one comes next. */
  private boolean absent() {
    wasNull = buffer[at] == StateWriter.ABSENT;
    if (wasNull) {
      at++;
    }
    return wasNull;
  }

  @Override
  public boolean wasNull() {
    return wasNull;
  }

  @Override
  public boolean bool(int column) {
    return !absent() && flag();
  }

  @Override
  public long int64(int column) {
    return absent() ? 0 : number();
  }

  @Override
  public float real(int column) {
    return absent() ? 0 : Float.intBitsToFloat((int) number());
  }

  @Override
  public double float64(int column) {
    return absent() ? 0 : Double.longBitsToDouble(number());
  }

  @Override
  public String text(int column) {
    return text();
  }

  @Override
  public BigDecimal decimal(int column) {
    if (absent()) {
      return null;
    }
    int scale = count();
    return new BigDecimal(integer(), scale);
  }
}
