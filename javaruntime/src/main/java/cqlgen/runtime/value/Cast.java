package cqlgen.runtime.value;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;

/** CAST. NULL and unreadable text give NULL, and a value out of range throws {@link Overflow}. */
public final class Cast {
  private Cast() {}

  /** Casts to BYTE, truncating toward zero. */
  public static Byte toByte(Number x) {
    return x == null ? null : (byte) truncate(x, Byte.MAX_VALUE, "BYTE");
  }

  public static Byte toByte(String s) {
    return toByte(whole(s, "BYTE"));
  }

  public static Byte toByte(Boolean x) {
    return x == null ? null : toByte(x ? 1 : 0);
  }

  /** Casts to SMALLINT, truncating toward zero. */
  public static Short toShort(Number x) {
    return x == null ? null : (short) truncate(x, Short.MAX_VALUE, "SMALLINT");
  }

  public static Short toShort(String s) {
    return toShort(whole(s, "SMALLINT"));
  }

  public static Short toShort(Boolean x) {
    return x == null ? null : toShort(x ? 1 : 0);
  }

  /** Casts to INTEGER, truncating toward zero. */
  public static Integer toInt(Number x) {
    return x == null ? null : (int) truncate(x, Integer.MAX_VALUE, "INTEGER");
  }

  public static Integer toInt(String s) {
    return toInt(whole(s, "INTEGER"));
  }

  public static Integer toInt(Boolean x) {
    return x == null ? null : toInt(x ? 1 : 0);
  }

  /** Casts to BIGINT, truncating toward zero. */
  public static Long toLong(Number x) {
    return x == null ? null : truncate(x, Long.MAX_VALUE, "BIGINT");
  }

  public static Long toLong(String s) {
    return toLong(whole(s, "BIGINT"));
  }

  public static Long toLong(Boolean x) {
    return x == null ? null : toLong(x ? 1 : 0);
  }

  /** Casts to REAL, rounding to nearest. */
  public static Float toFloat(Number x) {
    return x == null ? null : Fit.finite(x.floatValue(), "CAST");
  }

  public static Float toFloat(String s) {
    return read(s, Parse::toFloat, "REAL");
  }

  /** Casts to DOUBLE, rounding to nearest. */
  public static Double toDouble(Number x) {
    return x == null ? null : x.doubleValue();
  }

  public static Double toDouble(String s) {
    return read(s, Parse::toDouble, "DOUBLE");
  }

  /** Casts to DECIMAL. A floating number becomes what it is written as. */
  public static BigDecimal toDecimal(Number x) {
    if (x instanceof Double || x instanceof Float) {
      return toDecimal(toText(x));
    }
    return x == null ? null : BigDecimal.valueOf(x.longValue());
  }

  public static BigDecimal toDecimal(String s) {
    return read(s, Decimals::parse, "DECIMAL");
  }

  /** Casts 0 to FALSE and other integers to TRUE. */
  public static Boolean toBoolean(Number x) {
    return x == null ? null : x.longValue() != 0;
  }

  public static Boolean toBoolean(String s) {
    return read(s, Parse::toBoolean, null);
  }

  /** Casts text to a TIMESTAMP. */
  public static Long toTimestamp(String s) {
    return read(s, Parse::toTimestamp, null);
  }

  /** Casts to the text that a value is written as. */
  public static String toText(Number x) {
    if (x instanceof Double number) {
      return Print.ofDouble(number);
    }
    if (x instanceof Float number) {
      return Print.ofFloat(number);
    }
    if (x instanceof BigDecimal number) {
      return number.toPlainString();
    }
    return x == null ? null : x.toString();
  }

  public static String toText(Boolean x) {
    return x == null ? null : x.toString();
  }

  /** Casts a TIMESTAMP to the text that it is written as. */
  public static String timestampToText(Long millis) {
    return millis == null ? null : Print.ofTimestamp(millis);
  }

  /** Casts text to a type of at most so many code points. */
  public static String limit(String s, int length) {
    if (s != null && s.length() > length && Sql.length(s) > length) {
      throw Overflow.of("CAST", "VARCHAR(" + length + ")");
    }
    return s;
  }

  /** Casts a value to a type that is NOT NULL. */
  public static <T> T require(T x) {
    if (x == null) {
      throw new Overflow("the value is NULL, but its column is NOT NULL");
    }
    return x;
  }

  private static long truncate(Number x, long greatest, String type) {
    long whole = x.longValue();
    boolean saturated =
        x instanceof BigDecimal exact
            ? exact.toBigInteger().bitLength() >= Long.SIZE
            : (x instanceof Double || x instanceof Float)
                && (x.doubleValue() < -0x1p63 || x.doubleValue() >= 0x1p63);
    if (saturated || whole > greatest || whole < -greatest - 1) {
      throw Overflow.of("CAST", type);
    }
    return whole;
  }

  private static Long whole(String s, String type) {
    return read(s, (text, from, to) -> new Decimal(text, from, to).whole(), type);
  }

  interface Parser<T> {
    T parse(byte[] text, int from, int to);
  }

  /** Parses text less the white space around it. Only numbers, whose type is named, overflow. */
  static <T> T read(String s, Parser<T> parser, String numberType) {
    if (s == null) {
      return null;
    }
    byte[] text = Text.trim(s, " \t\n\013\f\r").getBytes(StandardCharsets.UTF_8);
    try {
      return parser.parse(text, 0, text.length);
    } catch (Unreadable e) {
      if (e == Unreadable.OUT_OF_RANGE && numberType != null) {
        throw Overflow.of("CAST", numberType);
      }
      return null;
    }
  }
}
