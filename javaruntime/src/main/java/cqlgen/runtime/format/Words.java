package cqlgen.runtime.format;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at eight bytes at once. */
public final class Words {
  public static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  public static long at(byte[] bytes, int at) {
    return (long) WORD.get(bytes, at);
  }

  static void set(byte[] bytes, int at, long word) {
    WORD.set(bytes, at, word);
  }

  /** Returns the index of the first {@code wanted}, or {@code to}. */
  public static int indexOf(byte[] bytes, int from, int to, char wanted) {
    int at = from;
    while (at + 8 <= to && below(at(bytes, at) ^ wanted * LOW_BITS, 1) == 0) {
      at += 8;
    }
    while (at < to && bytes[at] != wanted) {
      at++;
    }
    return at;
  }

  /** Returns the index of the first byte that is not ASCII, or {@code to}. */
  public static int asciiEnd(byte[] bytes, int from, int to) {
    int at = from;
    while (at + 16 <= to && ((at(bytes, at) | at(bytes, at + 8)) & HIGH_BITS) == 0) {
      at += 16;
    }
    while (at < to && bytes[at] >= 0) {
      at++;
    }
    return at;
  }

  /**
   * Returns the index of the first byte that is a line ending, a lower control character, or the
   * byte that {@code stops} is filled with. There must be one, with padding behind it.
   */
  public static int findStop(byte[] bytes, int from, long stops) {
    for (int at = from; ; at += 8) {
      long word = at(bytes, at);
      long marks = below(word, '\r' + 1) | below(word ^ stops, 1);
      if (marks != 0) {
        return at + (Long.numberOfTrailingZeros(marks) >> 3);
      }
    }
  }

  /** Is like {@link #findStop}, but also stops at a byte that is not ASCII. */
  public static int findAsciiStop(byte[] bytes, int from, long stops) {
    for (int at = from; ; at += 8) {
      long word = at(bytes, at);
      long marks = below(word, '\r' + 1) | below(word ^ stops, 1) | word & HIGH_BITS;
      if (marks != 0) {
        return at + (Long.numberOfTrailingZeros(marks) >> 3);
      }
    }
  }

  /**
   * Returns the index of the first quote, backslash or control character, or one from {@code to}
   * on. Eight bytes must follow that.
   */
  public static int plainTextEnd(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += 8) {
      long word = at(bytes, at);
      // Flipping one bit puts the quote right after the control characters.
      long marks = below(word ^ 2 * LOW_BITS, ' ' + 1) | below(word ^ '\\' * LOW_BITS, 1);
      if (marks != 0) {
        return at + (Long.numberOfTrailingZeros(marks) >> 3);
      }
    }
    return to;
  }

  /**
   * Has a bit in its highest byte for each of a word's bytes at which {@link #findStop} would stop.
   */
  public static long stopBits(long word, long stops) {
    long low = word & ~HIGH_BITS;
    long passes = (low ^ stops) + ~HIGH_BITS & low + (0x7f - '\r') * LOW_BITS | word;
    return (~passes & HIGH_BITS) * 0x0002040810204081L & 0xffL << -Byte.SIZE;
  }

  public static boolean isAscii(long word) {
    return (word & HIGH_BITS) == 0;
  }

  static boolean hasBelow(long word, int limit) {
    return below(word, limit) != 0;
  }

  /** Makes a String of bytes that are known to be ASCII. */
  @SuppressWarnings("deprecation") // It is right for ASCII, and alone small enough to be inlined.
  public static String ascii(byte[] bytes, int from, int to) {
    return new String(bytes, 0, from, to - from);
  }

  /** Returns how many digits a word starts with. */
  public static int countDigits(long word) {
    long digits = word ^ '0' * LOW_BITS;
    return Long.numberOfTrailingZeros((digits + 0x76 * LOW_BITS | digits) & HIGH_BITS) >> 3;
  }

  /** Returns the number that a word's first digits spell. */
  public static long number(long word, int count) {
    // Two shifts, because one of 64 would do nothing.
    return sum((word ^ '0' * LOW_BITS) << 32 - 4 * count << 32 - 4 * count);
  }

  /** Returns the number that a word's first 1 to 8 bytes spell, or -1 unless all are digits. */
  public static long wholeNumber(long word, int count) {
    long digits = (word ^ '0' * LOW_BITS) << -Byte.SIZE * count;
    return isAscii(digits + 0x76 * LOW_BITS | digits) ? sum(digits) : -1;
  }

  private static long sum(long digits) {
    long pairs = digits * ((10 << 8) + 1) >>> 8 & 0x00ff00ff00ff00ffL;
    long fours = pairs * ((100 << 16) + 1) >>> 16 & 0x0000ffff0000ffffL;
    return fours * ((10_000L << 32) + 1) >>> 32;
  }

  /** Marks the bytes that are less than a limit. Only the first mark can be trusted. */
  private static long below(long word, int limit) {
    return word - limit * LOW_BITS & ~word & HIGH_BITS;
  }
}
