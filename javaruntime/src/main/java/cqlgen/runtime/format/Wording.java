package cqlgen.runtime.format;

import java.util.List;
import java.util.stream.Collectors;

/** Parts of messages. */
final class Wording {
  private static final int SHOWN_LENGTH = 60;

  private Wording() {}

  static String shown(String value) {
    return shown(value, SHOWN_LENGTH);
  }

  /** Quotes text, on one line and cut to so many code points. */
  static String shown(String text, int length) {
    boolean isLong = text.codePointCount(0, text.length()) > length;
    String start = isLong ? text.substring(0, text.offsetByCodePoints(0, length)) + "…" : text;
    return new Bytes().appendJson(start).toString();
  }

  static String counted(int n, String noun) {
    return n + " " + noun + (n == 1 ? "" : "s");
  }

  static String namesOf(List<Field> fields) {
    return fields.stream().map(Field::name).collect(Collectors.joining(", "));
  }
}
