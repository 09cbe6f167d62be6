package cqlgen.runtime.value;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;

/**
 * Writes values as text. A write method needs {@link #MAX_LENGTH} free bytes at the given index,
 * and returns the index after the last that it wrote.
 */
public final class Print {
  /** The most bytes that a number or a timestamp takes. */
  public static final int MAX_LENGTH = 32;

  private static final int MILLIS_PER_DAY = 86_400_000;
  private static final int SHORT_SCALE = 10_000;

  private Print() {}

  /** The text that {@link #writeDouble} writes. */
  static String ofDouble(double value) {
    byte[] text = new byte[MAX_LENGTH];
    return ascii(text, writeDouble(value, text, 0));
  }

  /** The text that {@link #writeFloat} writes. */
  static String ofFloat(float value) {
    byte[] text = new byte[MAX_LENGTH];
    return ascii(text, writeFloat(value, text, 0));
  }

  /** The text that {@link #writeTimestamp} writes. */
  public static String ofTimestamp(long millis) {
    byte[] text = new byte[MAX_LENGTH];
    return ascii(text, writeTimestamp(millis, text, 0));
  }

  private static String ascii(byte[] text, int length) {
    return new String(text, 0, length, StandardCharsets.ISO_8859_1);
  }

  /** Writes an integer in decimal. */
  public static int writeLong(long value, byte[] out, int at) {
    return NumberOutput.outputLong(value, out, at);
  }

  /**
   * Writes a finite number as JavaScript does: the shortest digits that read back as the same
   * DOUBLE, with an exponent only below 1e-6 and from 1e21.
   */
  public static int writeDouble(double value, byte[] out, int at) {
    int end = value < 0 ? put('-', out, at) : at;
    double size = Math.abs(value);
    // Most data has few decimals. No two decimals of up to 15 digits read as the same DOUBLE, so
    // one that reads as this value is its shortest.
    double scaled = Math.rint(size * SHORT_SCALE);
    if (scaled < 1e15 && scaled / SHORT_SCALE == size) {
      return writeShort((long) scaled, out, end);
    }
    String digits = NumberOutput.toString(size, true);
    if (size < Double.MIN_NORMAL && Double.parseDouble(oneDigit(digits)) == size) {
      digits = oneDigit(digits);
    }
    return layOut(digits, out, end);
  }

  /** Like {@link #writeDouble}, with the shortest digits that read back as the same REAL. */
  public static int writeFloat(float value, byte[] out, int at) {
    if (value == 0) {
      return put('0', out, at);
    }
    float size = Math.abs(value);
    String digits = NumberOutput.toString(size, true);
    if (size < Float.MIN_NORMAL && Float.parseFloat(oneDigit(digits)) == size) {
      digits = oneDigit(digits);
    }
    return layOut(digits, out, value < 0 ? put('-', out, at) : at);
  }

  /** Java's notation always has two digits, although the very least numbers need only one. */
  private static String oneDigit(String scientific) {
    int first = scientific.charAt(0) - '0' + (scientific.charAt(2) >= '5' ? 1 : 0);
    return first + scientific.substring(scientific.indexOf('E'));
  }

  private static int writeShort(long scaled, byte[] out, int at) {
    int end = writeLong(scaled / SHORT_SCALE, out, at);
    int fraction = (int) (scaled % SHORT_SCALE);
    if (fraction != 0) {
      end = pair(fraction % 100, out, pair(fraction / 100, out, put('.', out, end)));
      while (out[end - 1] == '0') {
        end--;
      }
    }
    return end;
  }

  /** Turns a positive number from Java's notation into JavaScript's. */
  private static int layOut(String javaText, byte[] out, int at) {
    Decimal number =
        new Decimal(javaText.getBytes(StandardCharsets.ISO_8859_1), 0, javaText.length());
    int first = 0;
    int last = number.digits() - 1;
    while (number.digit(first) == 0) {
      first++;
    }
    while (number.digit(last) == 0) {
      last--;
    }
    int exponent = number.point() - first - 1;
    boolean plain = exponent >= -6 && exponent < 21;
    int point = plain ? number.point() : first + 1;
    int end = at;
    for (int i = Math.min(first, point - 1); i <= last || i < point; i++) {
      if (i == point) {
        out[end++] = '.';
      }
      out[end++] = (byte) ('0' + (i < first ? 0 : number.digit(i)));
    }
    if (plain) {
      return end;
    }
    end = put(exponent < 0 ? '-' : '+', out, put('e', out, end));
    return writeLong(Math.abs(exponent), out, end);
  }

  /**
   * Writes a time in milliseconds as 2026-01-26T15:57:02Z, with three decimals if needed. A year
   * outside 0 to 9999 has a sign and at least six digits.
   */
  public static int writeTimestamp(long millis, byte[] out, int at) {
    LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(millis, MILLIS_PER_DAY));
    int ofDay = Math.floorMod(millis, MILLIS_PER_DAY);
    int end = writeYear(date.getYear(), out, at);
    end = pair(date.getMonthValue(), out, put('-', out, end));
    end = pair(date.getDayOfMonth(), out, put('-', out, end));
    end = pair(ofDay / 3_600_000, out, put('T', out, end));
    end = pair(ofDay / 60_000 % 60, out, put(':', out, end));
    end = pair(ofDay / 1000 % 60, out, put(':', out, end));
    int fraction = ofDay % 1000;
    if (fraction != 0) {
      end = pair(fraction % 100, out, put('0' + fraction / 100, out, put('.', out, end)));
    }
    return put('Z', out, end);
  }

  private static int writeYear(int year, byte[] out, int at) {
    if (year >= 0 && year <= 9999) {
      return pair(year % 100, out, pair(year / 100, out, at));
    }
    int end = put(year < 0 ? '-' : '+', out, at);
    for (int unit = 100_000; unit > Math.abs(year); unit /= 10) {
      out[end++] = '0';
    }
    return writeLong(Math.abs(year), out, end);
  }

  private static int pair(int n, byte[] out, int at) {
    return put('0' + n % 10, out, put('0' + n / 10, out, at));
  }

  private static int put(int c, byte[] out, int at) {
    out[at] = (byte) c;
    return at + 1;
  }
}
