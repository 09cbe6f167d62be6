package cqlgen.runtime.state;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A key of no or several values. A key of one value is that value itself. */
public final class Key {
  private static final Key NONE = new Key(new Object[0]);

  final Object[] values;

  private Key(Object[] values) {
    this.values = values;
  }

  /** The key of the one group of a query without GROUP BY. */
  public static Key none() {
    return NONE;
  }

  /** A group's key, in which NULL is a value like any other. */
  public static Key of(Object... values) {
    return new Key(values);
  }

  /** A row for DISTINCT to count, or null if its first value, which is the condition, is NULL. */
  public static Key counted(Object... values) {
    return values[0] == null ? null : new Key(values);
  }

  /** A join's key, or null if one of its values is NULL, since it then matches nothing. */
  public static Key matching(Object... values) {
    for (Object value : values) {
      if (value == null) {
        return null;
      }
    }
    return new Key(values);
  }

  public <V> V get(int index, Class<V> type) {
    return type.cast(values[index]);
  }

  /**
   * Encodes a key so that unsigned bytes sort as keys do: NULL first, and text by code point. No
   * encoding is the start of another, so more can follow it. Checkpoints hold these bytes.
   */
  public static byte[] sortable(Object key) {
    if (key instanceof String text) {
      return sortableText(text);
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    if (key instanceof Key several) {
      for (Object value : several.values) {
        writeSortable(value, out);
      }
    } else {
      writeSortable(key, out);
    }
    return out.toByteArray();
  }

  /** UTF-8 never uses the highest bytes, so adding one frees 0 to end the text. */
  private static byte[] sortableText(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    byte[] sortable = new byte[1 + bytes.length + 1];
    sortable[0] = 1;
    for (int i = 0; i < bytes.length; i++) {
      sortable[1 + i] = (byte) (bytes[i] + 1);
    }
    return sortable;
  }

  private static void writeSortable(Object value, ByteArrayOutputStream out) {
    if (value instanceof String text) {
      out.writeBytes(sortableText(text));
      return;
    }
    out.write(value == null ? 0 : 1);
    if (value instanceof Boolean flag) {
      out.write(flag ? 1 : 0);
    } else if (value instanceof Double || value instanceof Float) {
      long bits = Double.doubleToLongBits(((Number) value).doubleValue());
      writeLong(bits < 0 ? ~bits : bits ^ Long.MIN_VALUE, out);
    } else if (value instanceof BigDecimal exact) {
      writeDecimal(exact.stripTrailingZeros(), out);
    } else if (value instanceof Number integer) {
      writeLong(integer.longValue() ^ Long.MIN_VALUE, out);
    }
  }

  /** Writes the sign, the place of the point and the digits, which are inverted below zero. */
  private static void writeDecimal(BigDecimal x, ByteArrayOutputStream out) {
    int inverted = x.signum() < 0 ? -1 : 0;
    out.write(x.signum() + 1);
    writeLong((long) (x.precision() - x.scale()) ^ Long.MIN_VALUE ^ inverted, out);
    x.unscaledValue().abs().toString().chars().forEach(digit -> out.write(digit ^ inverted));
    out.write(inverted);
  }

  private static void writeLong(long bits, ByteArrayOutputStream out) {
    for (int shift = Long.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
      out.write((int) (bits >>> shift));
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Key key && Arrays.equals(values, key.values);
  }

  /** Java specifies the hash of every value type, so all workers route a key alike. */
  @Override
  public int hashCode() {
    int hash = 0;
    for (Object value : values) {
      hash = hash * 0x01000193 + (value == null ? 0 : value.hashCode());
    }
    return hash;
  }
}
