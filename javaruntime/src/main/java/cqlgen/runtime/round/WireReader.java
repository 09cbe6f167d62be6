package cqlgen.runtime.round;

import cqlgen.runtime.format.RowReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads what {@link WireWriter} wrote, in the same order. */
public final class WireReader implements RowReader {
  private final byte[] buffer;
  private int at;

  WireReader(byte[] buffer) {
    this.buffer = buffer;
  }

  long number() {
    int length = buffer[at] - 1;
    long word = (long) WireWriter.WORD.get(buffer, at + 1);
    long zigzag = length == Long.BYTES ? word : word & (1L << 8 * length) - 1;
    at += 1 + length;
    return zigzag >>> 1 ^ -(zigzag & 1);
  }

  int count() {
    return (int) number();
  }

  boolean flag() {
    return number() != 0;
  }

  byte[] bytes() {
    if (absent()) {
      return null;
    }
    int length = count();
    at += length;
    return Arrays.copyOfRange(buffer, at - length, at);
  }

  String text() {
    if (absent()) {
      return null;
    }
    int length = count();
    at += length;
    return new String(buffer, at - length, length, StandardCharsets.UTF_8);
  }

  /** Takes a NULL if one comes next. */
  private boolean absent() {
    if (buffer[at] != WireWriter.ABSENT) {
      return false;
    }
    at++;
    return true;
  }

  @Override
  public Boolean bool(int column) {
    return absent() ? null : flag();
  }

  @Override
  public Byte int8(int column) {
    return absent() ? null : (byte) number();
  }

  @Override
  public Short int16(int column) {
    return absent() ? null : (short) number();
  }

  @Override
  public Integer int32(int column) {
    return absent() ? null : (int) number();
  }

  @Override
  public Long int64(int column) {
    return absent() ? null : number();
  }

  @Override
  public Float real(int column) {
    return absent() ? null : Float.intBitsToFloat((int) number());
  }

  @Override
  public Double float64(int column) {
    return absent() ? null : Double.longBitsToDouble(number());
  }

  @Override
  public String text(int column) {
    return text();
  }

  @Override
  public Long timestamp(int column) {
    return int64(column);
  }
}
