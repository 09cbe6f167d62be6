package cqlgen.runtime.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import cqlgen.runtime.format.Chunk;
import cqlgen.runtime.format.Limits;
import cqlgen.runtime.format.Lines;
import cqlgen.runtime.format.RowReader;
import cqlgen.runtime.format.Schema;
import cqlgen.runtime.format.TimeKind;
import cqlgen.runtime.format.Values;
import cqlgen.runtime.format.Words;
import cqlgen.runtime.format.text.FastCsv.Step;
import java.math.BigDecimal;
import java.util.Arrays;

/**
 * Decodes the usual records of one window of CSV a column at a time, in loops whose turns do not
 * wait for each other. It takes only what {@link FastCsv} would, and leaves that any record with a
 * text or an integer that is not plain. A row's class then reads its values straight from here.
 */
final class UsualCsv<T> implements LineDecoder.Runs<T>, RowReader {
  private static final int MOST_DIGITS = 2 * Long.BYTES;
  private static final long EIGHT_DIGITS = 100_000_000;

  private final FastCsv fast;
  private final Schema.Reader<T> rows;
  private final Values values;
  private final CsvGrid grid;
  private final int limit;

  /** By cell. */
  private long[] integers = {};

  /** By row. */
  private boolean[] isOdd = {};

  private int next;
  private boolean hasGivenUp;

  /** The first cell of the row that is being read. */
  private int first;

  private boolean wasNull;

  /** Whole lines end at the limit. The cells of other types go through {@code values}. */
  UsualCsv(FastCsv fast, Schema.Reader<T> rows, byte[] bytes, int limit, Values values) {
    this.fast = fast;
    this.rows = rows;
    this.values = values;
    this.limit = limit;
    grid = new CsvGrid(bytes, fast.separator, fast.steps.length);
  }

  @Override
  public boolean take(TextWindow window, Chunk<T> chunk) {
    if (window.start >= grid.scanned) {
      if (hasGivenUp) {
        return false;
      }
      scan(window.start);
    }
    while (next < grid.rowCount && grid.start(grid.rows[next]) < window.start) {
      next++;
    }
    int from = next;
    int to = usualEnd(window, Math.min(grid.rowCount, from + Limits.CHUNK_RECORDS - chunk.size()));
    next = readRows(from, to, window, chunk);
    if (next > from) {
      window.line += next - from - 1;
      window.endLine(grid.end(next - 1));
    }
    return next > from;
  }

  /** Where the rows end that are usual, and that follow each other from the window's start on. */
  private int usualEnd(TextWindow window, int most) {
    int row = next;
    for (int start = window.start; row < most && !isOdd[row]; row++) {
      if (grid.start(grid.rows[row]) != start || !grid.isAscii && !window.isFit(grid.end(row))) {
        break;
      }
      start = Lines.next(grid.bytes, grid.end(row), window.end);
    }
    return row;
  }

  /** Returns where it has stopped. */
  private int readRows(int from, int to, TextWindow window, Chunk<T> chunk) {
    if (fast.timeCell >= 0) {
      values.setTime(0, TimeKind.INTEGER);
    }
    for (int row = from; row < to; row++) {
      first = grid.rows[row];
      if (fast.otherCells.length > 0 && !fillOthers(window.end)) {
        return row;
      }
      if (fast.timeCell >= 0) {
        values.time = integers[first + fast.timeCell];
      }
      chunk.add(
          rows.read(this), values, grid.start(first), grid.end(row), window.line + row - from);
    }
    return to;
  }

  private boolean fillOthers(int textEnd) {
    for (int cell : fast.otherCells) {
      int end =
          fast.fillCell(fast.steps[cell], grid.bytes, grid.start(first + cell), textEnd, values);
      if (end != grid.stops[first + cell]) {
        return false;
      }
    }
    return true;
  }

  private void scan(int from) {
    grid.scan(from, limit);
    next = 0;
    if (integers.length < grid.stopCount) {
      integers = new long[grid.stops.length];
    }
    if (isOdd.length < grid.rowCount) {
      isOdd = new boolean[grid.rows.length];
    }
    Arrays.fill(isOdd, false);
    int odd = 0;
    for (int cell = 0; cell < fast.steps.length; cell++) {
      Step step = fast.steps[cell];
      if (step.isInteger) {
        odd += readIntegers(cell, step.most);
      } else if (step.isText || step.field == null || cell == 0) {
        odd += checkTexts(cell, step.isText || cell == 0 ? 1 : 0, step.most);
      }
    }
    // Where few lines are usual, looking for them costs more than it saves.
    hasGivenUp = 4 * (grid.rowCount - odd) * fast.steps.length < grid.stopCount;
  }

  /** A cell that starts with a blank or a quote is not plain. It returns how many are not. */
  private int checkTexts(int cell, int shortest, long longest) {
    int odd = 0;
    for (int row = 0; row < grid.rowCount; row++) {
      int from = grid.start(grid.rows[row] + cell);
      int length = grid.stops[grid.rows[row] + cell] - from;
      if (length < shortest || length > longest || length > 0 && (grid.bytes[from] & 0xff) <= '"') {
        isOdd[row] = true;
        odd++;
      }
    }
    return odd;
  }

  private int readIntegers(int cell, long most) {
    int odd = 0;
    for (int row = 0; row < grid.rowCount; row++) {
      int own = grid.rows[row] + cell;
      long number = integerOf(grid.bytes, grid.start(own), grid.stops[own]);
      integers[own] = number;
      if (number < 0 || number > most) {
        isOdd[row] = true;
        odd++;
      }
    }
    return odd;
  }

  /** Returns -1 for anything but a few digits. */
  private static long integerOf(byte[] bytes, int from, int to) {
    int length = to - from;
    if (length <= Long.BYTES) {
      return length > 0 ? Words.wholeNumber(Words.at(bytes, from), length) : -1;
    }
    long high = Words.wholeNumber(Words.at(bytes, from), length - Long.BYTES);
    long low = Words.wholeNumber(Words.at(bytes, to - Long.BYTES), Long.BYTES);
    return length <= MOST_DIGITS && (high | low) >= 0 ? high * EIGHT_DIGITS + low : -1;
  }

  @Override
  public String text(int column) {
    int cell = fast.plainCells[column];
    if (cell < 0) {
      return values.text(column);
    }
    int from = grid.start(first + cell);
    int to = grid.stops[first + cell];
    return grid.isAscii
        ? Words.ascii(grid.bytes, from, to)
        : new String(grid.bytes, from, to - from, UTF_8);
  }

  @Override
  public long int64(int column) {
    int cell = fast.plainCells[column];
    if (cell < 0) {
      long value = values.int64(column);
      wasNull = values.wasNull();
      return value;
    }
    wasNull = false;
    return integers[first + cell];
  }

  @Override
  public boolean wasNull() {
    return wasNull;
  }

  @Override
  public boolean bool(int column) {
    boolean value = values.bool(column);
    wasNull = values.wasNull();
    return value;
  }

  @Override
  public float real(int column) {
    return (float) float64(column);
  }

  @Override
  public double float64(int column) {
    double value = values.float64(column);
    wasNull = values.wasNull();
    return value;
  }

  @Override
  public BigDecimal decimal(int column) {
    return values.decimal(column);
  }
}
