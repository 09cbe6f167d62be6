package cqlgen.runtime.run;

import cqlgen.runtime.format.Style;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Decides from the flags which streams are written, where, and in what style. */
public final class OutputPlan {
  static final String THE_REJECTS = "the rejects";

  /** A stream's name may hold anything, but must not lead out of the folder. */
  private static final Pattern UNSAFE_IN_FILE_NAME = Pattern.compile("[\\x00-\\x1f/\\\\%]");

  private final Flags flags;
  private final Style asked;
  private final List<String> names;
  private final List<Writing> writings = new ArrayList<>();

  public OutputPlan(Flags flags, Options options, List<Writing.Stream<?>> streams) {
    this.flags = flags;
    this.asked = flags.style();
    this.names = streams.stream().map(Writing.Stream::name).toList();
    Map<String, String> given =
        Assignments.of(Flag.OUTPUT, flags.all(Flag.OUTPUT), InputPlan.WANT_WHERE, "stream", names);
    List<Writing.Stream<?>> onStandardOutput = new ArrayList<>();
    for (Writing.Stream<?> named : streams) {
      if (!named.isOutput() && !given.containsKey(named.name())) {
        continue;
      }
      String where = given.getOrDefault(named.name(), placeInFolder(named.name()));
      Writing.Stream<?> stream = where == null ? named : named.undeclared();
      Place place =
          where == null
              ? stream.declared().place(stream.name(), Flag.OUTPUT, flags)
              : Place.of(where, flags);
      if (place.isStandard()) {
        onStandardOutput.add(stream);
      } else {
        writings.add(new Writing(place, styleOf(place), false, List.of(stream)));
      }
    }
    if (!onStandardOutput.isEmpty()) {
      writings.add(
          standardOutput(
              onStandardOutput, options.writesRejects() && options.rejects().isStandard()));
    }
  }

  public List<Writing> writings() {
    return writings;
  }

  /** Returns a stream's name as it was declared. */
  public String resolve(String name) {
    return Assignments.resolve("tuples", name, "stream", names);
  }

  /** Whether a stream is written that is not an output, and so may show any input column. */
  public boolean showsInnerStream() {
    return writings.stream()
        .flatMap(writing -> writing.streams().stream())
        .anyMatch(stream -> !stream.isOutput());
  }

  private Writing standardOutput(List<Writing.Stream<?>> streams, boolean withRejects) {
    if (streams.size() == 1 && !withRejects) {
      Place place =
          asked == null
              ? Place.of(Place.STANDARD.given(), flags, streams.get(0).declared())
              : Place.STANDARD;
      return new Writing(place, styleOf(place), false, streams);
    }
    if (asked != null && asked != Style.JSONL) {
      throw RunFailure.usage(
          "%s and %s cannot share standard output as CSV; use --output-dir, --output or --format"
              + " jsonl",
          streams.get(0).name(), streams.size() > 1 ? streams.get(1).name() : THE_REJECTS);
    }
    return new Writing(Place.STANDARD, Style.JSONL, true, streams);
  }

  /** Returns null if there is no output folder. */
  private String placeInFolder(String stream) {
    if (!flags.has(Flag.OUTPUT_DIR)) {
      return null;
    }
    String name =
        UNSAFE_IN_FILE_NAME
            .matcher(stream)
            .replaceAll(unsafe -> "%%%02X".formatted((int) unsafe.group().charAt(0)));
    return new File(flags.text(Flag.OUTPUT_DIR), name + (asked == Style.JSONL ? ".jsonl" : ".csv"))
        .getPath();
  }

  private Style styleOf(Place place) {
    if (place.declared().style != null) {
      return place.declared().style;
    }
    String name = place.given().toLowerCase(Locale.ROOT);
    if (place.topic() != null) {
      return asked == null || asked == Style.JSONL ? Style.JSONL : Style.CSV;
    }
    if (name.matches("(?s).*\\.(jsonl|ndjson|json)(\\.gz)?")) {
      return Style.JSONL;
    }
    return asked == null || asked == Style.JSONL && name.matches("(?s).*\\.csv(\\.gz)?")
        ? Style.CSV
        : asked;
  }
}
