package cqlgen.runtime.format;

import cqlgen.runtime.value.Spelling;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a reader fills: the attributes, then the time field if one is wanted. */
public final class Target {
  /** The time field that an input may lack, and whose name matches only itself. */
  private static final String REPLAY_FIELD = "_time";

  private static final String WHOLE_RECORD = "$";
  private static final String IGNORED = "_ \t\r\n\u00a0";
  private static final int SHARED = -1;

  /** How closely a column's name matches a field's. The first in this order wins. */
  public enum Rank {
    EXACT,
    CASELESS,
    LOOSE
  }

  /** The field that a name stands for. */
  public record Match(int field, Rank rank) {
    /** Whether this is at least as close as the best so far, which may be null. */
    public boolean rivals(Rank best) {
      return best == null || rank.compareTo(best) <= 0;
    }
  }

  public final List<Field> fields = new ArrayList<>();
  public final int attributes;

  /** How many a row has. */
  public final int columns;

  /** What the marks of unused values stand for. */
  private final List<String> paths;

  /** The attribute that holds all of a record, or null. It is not among the others. */
  private Field whole;

  /** Finds attributes by their name as spelled for each rank. */
  private final Map<Rank, Map<String, Integer>> byName = new EnumMap<>(Rank.class);

  /** The loose spelling of each object and array that a path leads through. */
  private final Set<String> branches = new HashSet<>();

  public Target(List<Column> all, ReadOptions options) {
    columns = all.size();
    paths = Column.paths(all);
    String timeKey = options.timeField();
    Spelling timeSpelling = inSerdeZone(Spelling.USUAL, options);
    for (Rank rank : Rank.values()) {
      byName.put(rank, new HashMap<>());
    }
    for (int i = 0; i < columns; i++) {
      String name = all.get(i).name();
      String path = options.paths().isEmpty() ? "" : options.paths().get(i);
      Field field = fieldOf(all.get(i), i, path, options);
      if (name.equalsIgnoreCase(options.timeField())) {
        timeKey = path.isEmpty() ? timeKey : path;
        timeSpelling = Spelling.USUAL.equals(field.spelling()) ? timeSpelling : field.spelling();
      }
      addPath(path);
      if (WHOLE_RECORD.equals(path)) {
        whole = field;
      } else {
        add(field, path.isEmpty() ? name : path);
      }
    }
    attributes = fields.size();
    if (timeKey != null) {
      addPath(timeKey);
      fields.add(
          new Field(
              attributes,
              -1,
              timeKey,
              null,
              0,
              0,
              false,
              false,
              timeSpelling,
              TimeStyle.UNSTYLED,
              "",
              List.of()));
    }
  }

  private Field fieldOf(Column c, int column, String path, ReadOptions options) {
    String name = path.isEmpty() ? c.name() : c.name() + " at " + path;
    boolean unused = options.unused() != null && options.unused()[column];
    Spelling own = options.spellings().getOrDefault(c.name(), Spelling.USUAL);
    Spelling spelling = c.kind() == Column.Kind.TIMESTAMP ? inSerdeZone(own, options) : own;
    return new Field(
        fields.size(),
        column,
        name,
        c.kind(),
        c.length(),
        c.scale(),
        c.required(),
        unused,
        spelling,
        c.style(),
        "",
        partsOf(c, c.name(), unused, options.unused()));
  }

  private List<Field> partsOf(Column whole, String path, boolean isWholeUnused, boolean... marks) {
    List<Field> parts = new ArrayList<>();
    for (Column c : whole.parts()) {
      String name = whole.kind() == Column.Kind.ROW ? path + "." + c.name() : path + "[]";
      int index = paths.lastIndexOf(name);
      boolean isMarked = marks != null && index >= columns && index < marks.length && marks[index];
      boolean unused = isWholeUnused || isMarked;
      List<Field> inner = partsOf(c, name, unused, marks);
      parts.add(
          new Field(
              0,
              0,
              name,
              c.kind(),
              c.length(),
              c.scale(),
              false,
              unused,
              Spelling.USUAL,
              c.style(),
              c.name(),
              inner));
    }
    return parts;
  }

  private static Spelling inSerdeZone(Spelling spelling, ReadOptions options) {
    Serde serde = options.serde();
    return spelling.zone() != null || serde == null || ZoneOffset.UTC.equals(serde.zone())
        ? spelling
        : spelling.inZone(serde.zone().getId());
  }

  private void add(Field field, String key) {
    fields.add(field);
    byName.forEach(
        (rank, names) -> names.merge(spell(key, rank), field.index(), (first, second) -> SHARED));
  }

  public boolean hasWhole() {
    return whole != null;
  }

  /** Whether nothing is wanted of a record but all of it, so that it needs no format. */
  public boolean isPlainText() {
    return hasWhole() && required().isEmpty();
  }

  /** Stores a record in the attribute for that, if there is one, as {@link Field#set} does. */
  public String setWhole(byte[] bytes, int start, int end, Values values) {
    return whole == null ? null : whole.set(new Cell(bytes, start, end, false), false, values);
  }

  private void addPath(String path) {
    for (int at = 1; at < path.length(); at++) {
      if (path.charAt(at) == '.' || path.charAt(at) == '[') {
        branches.add(spell(path.substring(0, at), Rank.LOOSE));
      }
    }
  }

  /** Whether a path leads through the value of a key. */
  public boolean branchesAt(String key) {
    return !branches.isEmpty() && branches.contains(spell(key, Rank.LOOSE));
  }

  public boolean wantsTime() {
    return fields.size() > attributes;
  }

  public List<Field> attributeFields() {
    return fields.subList(0, attributes);
  }

  /** Returns the fields that a header must name. */
  public List<Field> required() {
    return wantsTime() && fields.get(attributes).name().equals(REPLAY_FIELD)
        ? attributeFields()
        : fields;
  }

  /** Returns the attribute that a column or key stands for, and the time field if it is that. */
  public List<Match> matches(String name) {
    List<Match> found = new ArrayList<>();
    for (Rank rank : Rank.values()) {
      int field = byName.get(rank).getOrDefault(spell(name, rank), SHARED);
      if (field != SHARED) {
        found.add(new Match(field, rank));
        break;
      }
    }
    for (Rank rank : Rank.values()) {
      if (wantsTime() && spell(name, rank).equals(spell(fields.get(attributes).name(), rank))) {
        found.add(new Match(attributes, rank));
        break;
      }
    }
    return found;
  }

  /** Drops from a name what a rank ignores. */
  private static String spell(String name, Rank rank) {
    if (rank == Rank.EXACT) {
      return name;
    }
    if (name.equals(REPLAY_FIELD)) {
      return "_TIME"; // No other name is spelled with capitals.
    }
    StringBuilder spelled = new StringBuilder();
    name.codePoints()
        .filter(c -> rank != Rank.LOOSE || IGNORED.indexOf(c) < 0)
        .map(Character::toLowerCase)
        .forEach(spelled::appendCodePoint);
    return spelled.toString();
  }
}
