package cqlgen.runtime.state;

import cqlgen.runtime.format.Words;

/**
 * Spells a key in two words, which sort as keys do if they are compared without sign. The last byte
 * tells its kind. A key that does not fit is <i>outside</i>, and the words have only its hash.
 */
final class KeyWords {
  static final int COUNT = 2;

  // The kinds up to the first of these are ASCII texts of that length.
  private static final int LONGEST_TEXT = 15;
  private static final int LONG = 16;
  private static final int INTEGER = 17;
  private static final int OUTSIDE = 18;

  private KeyWords() {}

  static void spell(Object key, long[] words, int at) {
    if (key instanceof String text && spellText(text, words, at)) {
      return;
    }
    if (key instanceof Long || key instanceof Integer) {
      words[at] = ((Number) key).longValue() ^ Long.MIN_VALUE;
      words[at + 1] = key instanceof Long ? LONG : INTEGER;
    } else {
      words[at] = key == null ? 0 : key.hashCode();
      words[at + 1] = OUTSIDE;
    }
  }

  private static boolean spellText(String text, long[] words, int at) {
    int length = text.length();
    if (length > LONGEST_TEXT) {
      return false;
    }
    long high = 0;
    long low = 0;
    int all = 0;
    int inHigh = Math.min(length, Long.BYTES);
    for (int i = 0; i < inHigh; i++) {
      all |= text.charAt(i);
      high = high << Byte.SIZE | text.charAt(i);
    }
    for (int i = inHigh; i < length; i++) {
      all |= text.charAt(i);
      low = low << Byte.SIZE | text.charAt(i);
    }
    words[at] = high << -Byte.SIZE * inHigh;
    words[at + 1] = low << -Byte.SIZE * length | length;
    return all < 0x80;
  }

  static boolean isOutside(long low) {
    return low == OUTSIDE;
  }

  static boolean isText(long low) {
    return (byte) low <= LONGEST_TEXT;
  }

  /** The key of words that are not outside. */
  static Object read(long high, long low) {
    if (low == LONG) {
      return high ^ Long.MIN_VALUE;
    }
    if (low == INTEGER) {
      return (int) high;
    }
    byte[] text = new byte[COUNT * Long.BYTES];
    StateWriter.WORD.set(text, 0, Long.reverseBytes(high));
    StateWriter.WORD.set(text, Long.BYTES, Long.reverseBytes(low));
    return Words.ascii(text, 0, (byte) low);
  }

  /** Its highest bits are the best. */
  static int hash(long high, long low) {
    long mixed = (high ^ high >>> 32) * 0x9E3779B97F4A7C15L + low;
    return (int) ((mixed ^ mixed >>> 32) * 0xD6E8FEB86659FD93L >>> 32);
  }
}
