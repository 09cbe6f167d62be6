package cqlgen.runtime.format;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Consumer;

/** Yields valid UTF-8. Text that is that already stays where it was read. */
final class Transcoder extends BlockInputStream {
  static final String BYTE_ORDER_MARK = "\ufeff";

  /** The characters from 0x80 to 0x9F. The rest of Windows-1252 is Latin-1. */
  private static final String WINDOWS_EXTRAS =
      "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";

  private static final int INCOMPLETE = 0;
  private static final int INVALID = -1;

  private enum Encoding {
    /** This lasts until the first other character, which is either UTF-8 or Windows-1252. */
    ASCII_SO_FAR,
    UTF_8,
    /** UTF-8 in which a stray byte has been reported. */
    MIXED,
    WINDOWS_1252,
    UTF_16_LITTLE,
    UTF_16_BIG
  }

  private final InputStream in;
  private final Consumer<String> notices;
  private Encoding encoding = Encoding.ASCII_SO_FAR;

  /** The start of a character that is incomplete, and where it is in the input. */
  private byte[] raw = {};

  private long position;
  private final Bytes converted = new Bytes();
  private int convertedRead;
  private boolean ended;
  private IOException failure;

  private Transcoder(Peeker in, Consumer<String> notices) throws IOException {
    this.in = in;
    this.notices = notices;
    if (in.skipPrefix(0xef, 0xbb, 0xbf)) {
      encoding = Encoding.UTF_8;
      position = 3;
    } else if (in.startsWith(0xff, 0xfe) || in.startsWith(0xfe, 0xff)) {
      encoding = in.read() == 0xff ? Encoding.UTF_16_LITTLE : Encoding.UTF_16_BIG;
      in.skipNBytes(1);
      position = 2;
    }
  }

  /** Returns an input's text. It waits for no more bytes than it needs to tell what it has. */
  static InputStream open(InputStream in, Consumer<String> notices) throws IOException {
    Peeker bytes = new Peeker(in);
    return new Transcoder(
        bytes.startsWith(0x1f, 0x8b) ? new Peeker(new Gunzipper(bytes)) : bytes, notices);
  }

  @Override
  public int read(byte[] out, int offset, int length) throws IOException {
    while (convertedRead == converted.size()) {
      if (failure != null) {
        throw failure;
      }
      if (ended) {
        return -1;
      }
      int n = in.read(out, offset, length);
      ended = n < 0;
      int end = offset + Math.max(n, 0);
      int valid = raw.length == 0 ? validEnd(out, offset, end) : offset;
      position += valid - offset;
      convert(out, valid, end);
      if (valid > offset) {
        return valid - offset;
      }
    }
    int n = Math.min(length, converted.size() - convertedRead);
    System.arraycopy(converted.array(), convertedRead, out, offset, n);
    convertedRead += n;
    return n;
  }

  /** Returns the end of what can be passed on as it is. */
  private int validEnd(byte[] bytes, int from, int to) {
    return switch (encoding) {
      case ASCII_SO_FAR, WINDOWS_1252 -> Words.asciiEnd(bytes, from, to);
      case UTF_8, MIXED -> utf8End(bytes, from, to);
      case UTF_16_LITTLE, UTF_16_BIG -> from;
    };
  }

  /** Returns the end of the characters that are valid UTF-8. */
  static int utf8End(byte[] bytes, int from, int to) {
    int at = Words.asciiEnd(bytes, from, to);
    for (int size; at < to && (size = utf8Size(bytes, at, to)) > 0; ) {
      at = Words.asciiEnd(bytes, at + size, to);
    }
    return at;
  }

  /** Converts these bytes, after those left over, up to a character that is incomplete. */
  private void convert(byte[] bytes, int from, int to) {
    byte[] text = Arrays.copyOf(raw, raw.length + to - from);
    System.arraycopy(bytes, from, text, raw.length, to - from);
    converted.reset();
    convertedRead = 0;
    boolean isUtf16 = encoding == Encoding.UTF_16_LITTLE || encoding == Encoding.UTF_16_BIG;
    int at = 0;
    for (int size;
        at < text.length
            && (size = isUtf16 ? convertUtf16(text, at) : convertBytes(text, at)) > 0; ) {
      at += size;
      position += size;
    }
    raw = Arrays.copyOfRange(text, at, text.length);
  }

  private int convertBytes(byte[] text, int at) {
    if (text[at] < 0 && encoding != Encoding.WINDOWS_1252) {
      int size = utf8Size(text, at, text.length);
      if (size == INCOMPLETE && !ended) {
        return INCOMPLETE;
      }
      if (size > 0) {
        encoding = encoding == Encoding.ASCII_SO_FAR ? Encoding.UTF_8 : encoding;
        for (int i = 0; i < size; i++) {
          converted.put(text[at + i]);
        }
        return size;
      }
      noteStrayByte();
    }
    put(fromWindows1252(text[at]));
    return 1;
  }

  private void noteStrayByte() {
    String start = "byte " + (position + 1) + " is not valid UTF-8, ";
    if (encoding == Encoding.ASCII_SO_FAR) {
      encoding = Encoding.WINDOWS_1252;
      notices.accept(start + "so the text is read as Windows-1252");
    } else if (encoding == Encoding.UTF_8) {
      encoding = Encoding.MIXED;
      notices.accept(start + "unlike the text before it; such bytes are read as Windows-1252");
    }
  }

  private int convertUtf16(byte[] text, int at) {
    int left = text.length - at;
    if (left >= 2 && !Character.isSurrogate(unit(text, at))) {
      put(unit(text, at));
      return 2;
    }
    if (left >= 4 && Character.isSurrogatePair(unit(text, at), unit(text, at + 2))) {
      put(Character.toCodePoint(unit(text, at), unit(text, at + 2)));
      return 4;
    }
    if (left >= 4 || ended) {
      failure =
          new IOException(
              "byte " + (position + 1) + " is not valid UTF-16; save the file again, as UTF-8");
    }
    return INCOMPLETE;
  }

  private char unit(byte[] text, int at) {
    char bigEndian = (char) (text[at] << 8 | text[at + 1] & 0xff);
    return encoding == Encoding.UTF_16_BIG ? bigEndian : Character.reverseBytes(bigEndian);
  }

  private void put(int codePoint) {
    if (codePoint < 0x80) {
      converted.put(codePoint);
    } else {
      converted.append(Character.toString(codePoint));
    }
  }

  static char fromWindows1252(byte b) {
    int c = b & 0xff;
    return c >= 0x80 && c < 0xa0 ? WINDOWS_EXTRAS.charAt(c - 0x80) : (char) c;
  }

  static boolean isContinuation(byte b) {
    return (b & 0xc0) == 0x80;
  }

  /** Returns the size of the character that starts with a byte beyond ASCII, as in RFC 3629. */
  private static int utf8Size(byte[] bytes, int at, int to) {
    int lead = bytes[at] & 0xff;
    if (lead < 0xc2 || lead > 0xf4) {
      return INVALID;
    }
    int size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    int least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    int most = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    for (int i = 1; i < size; i++) {
      if (at + i == to) {
        return INCOMPLETE;
      }
      int next = bytes[at + i] & 0xff;
      if (i == 1 ? next < least || next > most : !isContinuation(bytes[at + i])) {
        return INVALID;
      }
    }
    return size;
  }
}
