package cqlgen.runtime.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import cqlgen.runtime.format.Cell;
import cqlgen.runtime.format.Column.Kind;
import cqlgen.runtime.format.Field;
import cqlgen.runtime.format.Lines;
import cqlgen.runtime.format.TimeKind;
import cqlgen.runtime.format.Values;
import cqlgen.runtime.format.Words;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The fast path for CSV. Its methods return where they stopped, or -1 to leave anything unusual,
 * and every problem, to the general path.
 */
final class FastCsv {
  private static final long[] POWERS_OF_TEN = {
    1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000
  };

  /** What is done with one cell of each record, worked out beforehand. */
  static final class Step {
    /** Null for a column that is ignored. */
    final Field field;

    final boolean isText;
    final boolean isInteger;

    /** Whether the cell is the time field's, and perhaps an attribute's as well. */
    final boolean isTime;

    /** Where a plain value goes, or -1 if it is only checked. */
    final int column;

    /** The greatest integer, or length of a text. */
    final long most;

    Step(Field field, boolean isTime, boolean isPadded) {
      Kind kind = field == null ? null : field.kind();
      this.field = field;
      this.isTime = isTime;
      isText = kind == Kind.VARCHAR && !isPadded;
      isInteger =
          kind == Kind.INTEGER
              || kind == Kind.BIGINT
              || isTime && kind == null && !field.spelling().isFixed();
      column = kind == null || field.unused() ? -1 : field.index();
      if (isText && field.length() > 0) {
        most = field.length();
      } else {
        most = kind == Kind.INTEGER ? Integer.MAX_VALUE : Long.MAX_VALUE;
      }
    }

    boolean isPlain() {
      return isText || isInteger;
    }
  }

  final char separator;
  final Step[] steps;

  /** For each column its cell, if that is a text or an integer whose value is kept, or else -1. */
  final int[] plainCells;

  /** The cells that are neither, and are not ignored. */
  final int[] otherCells;

  /** That of the time field if it is an integer, or else -1. */
  final int timeCell;

  private final Layout layout;
  private final long stops;

  /** The attribute whose cell is also the time field's, with its values kept, or null. */
  private final Field timed;

  private FastCsv(Layout layout, Field[] fields, Field timed) {
    this.layout = layout;
    this.separator = layout.separator;
    this.stops = separator * Words.LOW_BITS;
    this.timed = timed == null ? null : timed.stored();
    steps = new Step[fields.length];
    plainCells = new int[layout.target.columns];
    Arrays.fill(plainCells, -1);
    for (int i = 0; i < steps.length; i++) {
      boolean isTime = fields[i] != null && (fields[i].isTime() || fields[i].equals(timed));
      steps[i] = new Step(fields[i], isTime, layout.isPadded());
      if (steps[i].isPlain() && steps[i].column >= 0) {
        plainCells[steps[i].column] = i;
      }
    }
    otherCells = cellsWhere(step -> step.field != null && !step.isPlain()).toArray();
    timeCell = cellsWhere(step -> step.isTime && step.isInteger).findAny().orElse(-1);
  }

  private IntStream cellsWhere(Predicate<Step> holds) {
    return IntStream.range(0, steps.length).filter(cell -> holds.test(steps[cell]));
  }

  /**
   * Returns the fast path for a file, or null if its time is in an attribute of an unusual type, or
   * its records are wanted whole.
   */
  static FastCsv plan(Layout layout) {
    if (layout.target.hasWhole()) {
      return null;
    }
    Field[] fields = new Field[layout.width];
    Field timed = null;
    for (Field field : layout.target.fields) {
      int position = layout.cellOf[field.index()];
      if (position >= 0 && fields[position] == null) {
        fields[position] = field;
      } else if (position >= 0) {
        timed = fields[position];
        if (!field.isTime() || !timed.isInteger() && timed.kind() != Kind.TIMESTAMP) {
          return null;
        }
      }
    }
    return new FastCsv(layout, fields, timed);
  }

  /** Returns one that passes over all cells but the time, or null if the file has none. */
  static FastCsv planForTime(Layout layout) {
    Field time = layout.target.fields.get(layout.target.fields.size() - 1);
    if (!time.isTime() || layout.cellOf[time.index()] < 0) {
      return null;
    }
    Field[] fields = new Field[layout.width];
    fields[layout.cellOf[time.index()]] = time;
    return new FastCsv(layout, fields, null);
  }

  /** Sets the values of the record at {@code start}, after which a line ending must come. */
  int fill(byte[] bytes, int start, int limit, Values values) {
    if ((bytes[start] <= ' ' || bytes[start] == separator)
        && Lines.isBlank(bytes, start, Lines.end(bytes, start, limit), separator)) {
      return -1;
    }
    int at = start;
    for (int i = 0; ; i++) {
      Step step = steps[i];
      int end = -1;
      if (step.isText) {
        end = fillText(step, bytes, at, values);
      } else if (step.isInteger) {
        end = fillInteger(step, bytes, at, values);
      }
      if (end < 0 && (end = fillCell(step, bytes, at, limit, values)) < 0) {
        return -1;
      }
      if (i == steps.length - 1) {
        return Lines.isEnd(bytes[end]) ? end : -1;
      }
      if (bytes[end] != separator) {
        return -1;
      }
      at = end + 1;
    }
  }

  private int fillText(Step step, byte[] bytes, int at, Values values) {
    int end = Words.findAsciiStop(bytes, at, stops);
    boolean isAscii = bytes[end] >= 0;
    if (!isAscii) {
      end = Words.findStop(bytes, end, stops);
    }
    if (end == at || (bytes[at] & 0xff) <= '"' || end - at > step.most) {
      return -1;
    }
    if (step.column >= 0) {
      values.set(
          step.column,
          isAscii ? Words.ascii(bytes, at, end) : new String(bytes, at, end - at, UTF_8));
    }
    return end;
  }

  private int fillInteger(Step step, byte[] bytes, int at, Values values) {
    long word = Words.at(bytes, at);
    int count = Words.countDigits(word);
    long number = Words.number(word, count);
    if (count == 8) {
      word = Words.at(bytes, at + 8);
      int more = Words.countDigits(word);
      number = number * POWERS_OF_TEN[more] + Words.number(word, more);
      count += more;
    }
    byte next = bytes[at + count];
    if (count == 0 || next != separator && !Lines.isEnd(next) || number > step.most) {
      return -1;
    }
    if (step.isTime) {
      values.setTime(number, TimeKind.INTEGER);
    }
    if (step.column >= 0) {
      values.setInteger(step.column, number);
    }
    return at + count;
  }

  /** Converts any cell that is on one line and has no doubled quote. */
  int fillCell(Step step, byte[] bytes, int at, int limit, Values values) {
    int first = Lines.skipSpaces(bytes, at, limit);
    boolean quoted = bytes[first] == '"';
    int from = quoted ? first + 1 : at;
    int to = Words.findStop(bytes, from, (quoted ? '"' : separator) * Words.LOW_BITS);
    if (quoted && bytes[to] != '"') {
      return -1;
    }
    boolean isShared = step.isTime && timed != null;
    Field field = isShared ? timed : step.field;
    if (field != null && layout.set(field, new Cell(bytes, from, to, quoted), values) != null) {
      return -1;
    }
    if (isShared) {
      copyTime(step, values);
    }
    return quoted ? to + 1 : to;
  }

  private void copyTime(Step step, Values values) {
    long time = values.int64(timed.index());
    if (values.wasNull()) {
      values.setTime(0, TimeKind.NULL);
    } else {
      values.setTime(time, timed.isInteger() ? TimeKind.INTEGER : TimeKind.DATE);
    }
    if (step.column < 0) {
      values.set(timed.index(), null);
    }
  }
}
