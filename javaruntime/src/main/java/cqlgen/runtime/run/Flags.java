package cqlgen.runtime.run;

import cqlgen.runtime.connector.Connectors;
import cqlgen.runtime.format.Encoding;
import cqlgen.runtime.format.Format;
import cqlgen.runtime.format.Formats;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A command line, not yet matched with a program. */
public final class Flags {
  private static final Map<String, Integer> UNITS =
      Map.of("ms", 1, "s", 1000, "m", 60_000, "h", 3_600_000);

  /** Keeps a time less a duration from wrapping. */
  static final long LONGEST_DURATION = 1L << 60;

  private final Map<Flag, List<String>> values = new EnumMap<>(Flag.class);

  private final List<String> notices = new ArrayList<>();

  private Flags() {}

  public static Flags parse(String... args) {
    Flags flags = new Flags();
    ArrayDeque<String> rest = new ArrayDeque<>(List.of(args));
    while (!rest.isEmpty()) {
      String arg = rest.removeFirst();
      String[] parts = arg.split("=", 2);
      Flag flag = find(parts[0], arg);
      String value = parts.length > 1 ? parts[1] : "";
      if (flag.value.isEmpty() && parts.length > 1) {
        throw RunFailure.usage("%s takes no value", flag);
      }
      if (!flag.value.isEmpty()
          && parts.length == 1
          && !rest.isEmpty()
          && !rest.peekFirst().startsWith("--")) {
        value = rest.removeFirst();
      }
      if (!flag.value.isEmpty() && value.isEmpty()) {
        throw RunFailure.usage("%s needs a value: %s", flag, synopsis(flag));
      }
      if (!flag.pattern.isEmpty() && !value.matches(flag.pattern)) {
        throw badValue(flag, value);
      }
      flags.values.computeIfAbsent(flag, unseen -> new ArrayList<>()).add(value);
    }
    flags.checkNeeds();
    return flags;
  }

  private void checkNeeds() {
    for (Flag flag : values.keySet()) {
      if (flag.needs != null && !has(flag.needs) && !help()) {
        throw RunFailure.usage("%s needs %s", flag, synopsis(flag.needs));
      }
    }
  }

  static RunFailure badValue(Flag flag, String given) {
    return RunFailure.usage("%s %s: write %s", flag, given, withLists(flag.want));
  }

  private static String synopsis(Flag flag) {
    return (flag + " " + flag.value).strip();
  }

  private static String description(Flag flag) {
    return withLists(flag.help) + (flag.usual.isEmpty() ? "" : " (default: " + flag.usual + ")");
  }

  private static String withLists(String text) {
    return text.replace(
            "{places}", oneOf(Stream.concat(Stream.of("-"), Connectors.forms().stream()).toList()))
        .replace("{formats}", oneOf(Formats.names()))
        .replace("{encodings}", oneOf(Encoding.NAMES));
  }

  private static String oneOf(List<String> choices) {
    int last = choices.size() - 1;
    return String.join(", ", choices.subList(0, last)) + " or " + choices.get(last);
  }

  private static Flag find(String name, String arg) {
    if (!name.startsWith("-") || "-".equals(name)) {
      // A URL is not repeated, since it may hold a password.
      throw arg.contains("://")
          ? RunFailure.usage(
              "a URL stands where a flag should be; put --db or --input NAME= before it")
          : RunFailure.usage(
              "\"%1$s\" is not a flag; to read a file, write --input NAME=%1$s", arg);
    }
    return Arrays.stream(Flag.values())
        .filter(
            flag ->
                flag.toString().equals(name)
                    || flag.toString().equals("-" + name)
                    || flag == Flag.CONF && "-c".equals(name)
                    || flag == Flag.HELP && "-h".equals(name))
        .findAny()
        .orElseThrow(() -> RunFailure.usage("there is no flag %s; --help lists them", name));
  }

  public static String usage() {
    return Arrays.stream(Flag.values())
        .filter(flag -> !flag.help.isEmpty())
        .map(flag -> "  %-38s%s\n".formatted(synopsis(flag), description(flag)))
        .collect(Collectors.joining("", "This program runs a query on Storm.\n\nFlags:\n", ""));
  }

  /** Takes out what the flags say about a stream that is declared, but not read. */
  public void ignoreUnread(String stream) {
    String prefix = stream + "=";
    for (Flag flag : List.of(Flag.INPUT, Flag.TIME, Flag.ENCODING)) {
      if (has(flag)
          && all(flag).removeIf(pair -> pair.regionMatches(true, 0, prefix, 0, prefix.length()))
          && flag == Flag.INPUT) {
        notices.add("no query reads the stream " + stream + ", so its --input is not read");
      }
      values.remove(flag, List.of());
    }
  }

  /** Tells of the inputs that were taken out. */
  public void tellOfUnread(Console console) {
    notices.forEach(console::notice);
  }

  public boolean help() {
    return has(Flag.HELP);
  }

  /** The topology's name, or null. */
  public String name() {
    return text(Flag.NAME);
  }

  /** Each KEY=VALUE of {@code -c}. */
  public List<String> stormSettings() {
    return all(Flag.CONF);
  }

  /** The file of statements that fills the database before a local run, or null. */
  public String databaseScript() {
    return text(Flag.DB_SCRIPT);
  }

  public boolean replaces() {
    return has(Flag.REPLACE);
  }

  public int workers() {
    return count(Flag.WORKERS);
  }

  boolean has(Flag flag) {
    return values.containsKey(flag);
  }

  List<String> all(Flag flag) {
    return values.getOrDefault(flag, List.of());
  }

  /** The last value given, or else the default, or null. */
  String text(Flag flag) {
    return has(flag)
        ? all(flag).get(all(flag).size() - 1)
        : flag.usual.isEmpty() ? null : flag.usual;
  }

  /** The same for a flag's name without its dashes. */
  String text(String name) {
    return text(find("--" + name, name));
  }

  int count(Flag flag) {
    return Integer.parseInt(text(flag));
  }

  /** The format that {@code --format} asks for, or null. */
  Format format() {
    String name = text(Flag.FORMAT);
    return name == null ? null : Formats.named(name).orElseThrow(() -> badValue(Flag.FORMAT, name));
  }

  /** A duration in milliseconds, for a flag that has no default. */
  long duration(Flag flag, long otherwise) {
    return has(flag) ? duration(flag) : otherwise;
  }

  /** A duration in milliseconds. One that is off lasts for ever. */
  long duration(Flag flag) {
    String text = text(flag);
    if ("off".equals(text)) {
      return LONGEST_DURATION;
    }
    String digits = text.replaceFirst("[msh]+$", "");
    double millis =
        Double.parseDouble(digits) * UNITS.getOrDefault(text.substring(digits.length()), 0);
    return Math.round(Math.min(millis, LONGEST_DURATION));
  }
}
