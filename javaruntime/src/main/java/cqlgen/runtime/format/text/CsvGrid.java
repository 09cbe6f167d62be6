package cqlgen.runtime.format.text;

import cqlgen.runtime.format.Lines;
import cqlgen.runtime.format.Words;
import java.util.Arrays;

/**
 * Finds the cells of a few thousand bytes of CSV, with no regard to quotes. A row is a line that
 * has the right number of them. A cell is known by the number of the stop that ends it.
 */
final class CsvGrid {
  private static final int MOST_BYTES = 4096;
  private static final int STRIDE = Long.SIZE;

  final byte[] bytes;

  /** Where the separators and the line endings are, after a place just before the first line. */
  int[] stops = new int[STRIDE + 1];

  int stopCount;

  /** The first cell of each row. */
  int[] rows = {};

  int rowCount;

  /** Where the first line starts that has not been looked at. */
  int scanned;

  boolean isAscii;

  private final char separator;
  private final int width;

  CsvGrid(byte[] bytes, char separator, int width) {
    this.bytes = bytes;
    this.separator = separator;
    this.width = width;
  }

  int start(int cell) {
    return stops[cell - 1] + 1;
  }

  /** Where a row's line ending is. */
  int end(int row) {
    return stops[rows[row] + width - 1];
  }

  void scan(int from, int limit) {
    int room = (bytes.length - from) / STRIDE * STRIDE;
    findStops(from, Math.min(limit, from + Math.min(room, MOST_BYTES)));
    findRows();
  }

  private void findStops(int from, int to) {
    long separators = separator * Words.LOW_BITS;
    long all = 0;
    int count = 1;
    stops[0] = from - 1;
    for (int at = from; at < to; at += STRIDE) {
      long marks = 0;
      for (int i = 0; i < STRIDE; i += Long.BYTES) {
        long word = Words.at(bytes, at + i);
        all |= word;
        marks = marks >>> Byte.SIZE | Words.stopBits(word, separators);
      }
      if (count + STRIDE > stops.length) {
        stops = Arrays.copyOf(stops, 2 * (count + STRIDE));
      }
      for (int[] found = stops; marks != 0; marks &= marks - 1) {
        found[count++] = at + Long.numberOfTrailingZeros(marks);
      }
    }
    while (count > 1 && (stops[count - 1] >= to || !Lines.isEnd(bytes[stops[count - 1]]))) {
      count--;
    }
    stopCount = count;
    scanned = start(count);
    isAscii = Words.isAscii(all);
  }

  private void findRows() {
    if (rows.length < stopCount / width) {
      rows = new int[stops.length / width];
    }
    int count = 0;
    int first = 1;
    boolean isPlain = true;
    for (int stop = 1; stop < stopCount; stop++) {
      byte found = bytes[stops[stop]];
      if (found == separator) {
        continue;
      }
      if (!Lines.isEnd(found)) {
        isPlain = false;
        continue;
      }
      if (isPlain && stop + 1 - first == width && start(first) < stops[stop]) {
        rows[count++] = first;
      }
      first = stop + 1;
      isPlain = true;
    }
    rowCount = count;
  }
}
