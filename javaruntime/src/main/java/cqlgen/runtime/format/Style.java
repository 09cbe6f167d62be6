package cqlgen.runtime.format;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A way to write rows. */
public enum Style {
  CSV,
  JSONL,
  /** CSV with a byte-order mark, in which no text is taken for a formula. */
  EXCEL;

  /** Returns the style that is called csv, jsonl or excel. */
  public static Optional<Style> parse(String name) {
    return Arrays.stream(values())
        .filter(style -> style.name().toLowerCase(Locale.ROOT).equals(name))
        .findFirst();
  }
}
