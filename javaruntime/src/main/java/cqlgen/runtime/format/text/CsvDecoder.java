package cqlgen.runtime.format.text;

import cqlgen.runtime.format.Cell;
import cqlgen.runtime.format.Chunk;
import cqlgen.runtime.format.Lines;
import cqlgen.runtime.format.Schema;
import cqlgen.runtime.format.Values;
import cqlgen.runtime.format.text.Splitter.Split;

/** Decodes the records of a CSV file. */
final class CsvDecoder<T> extends LineDecoder<T> {
  private final Schema<T> schema;
  private final Layout layout;
  private final Splitter splitter;

  /** This is null if the fast path does not apply to the file. */
  private final FastCsv fast;

  /** Null unless only times are wanted. */
  private FastCsv times;

  CsvDecoder(Schema<T> schema, Layout layout, boolean fastPath) {
    super(layout.target);
    this.schema = schema;
    this.layout = layout;
    this.splitter = new Splitter(layout.separator, layout.width);
    this.fast = fastPath ? FastCsv.plan(layout) : null;
  }

  @Override
  int decodeRecord(TextWindow window, boolean wholeLine, Values values, Chunk<T> chunk) {
    int start = window.start;
    int end = fast != null && wholeLine ? fast.fill(window.bytes, start, window.end, values) : -1;
    if (end < 0 || !window.isFit(end)) {
      return decodeInGeneral(window, values, chunk);
    }
    chunk.add(schema.read(values), values, start, end, window.line);
    return end;
  }

  @Override
  Skimmer newSkimmer() {
    times = FastCsv.planForTime(layout);
    return times == null ? null : times::fill;
  }

  @Override
  Runs<T> newRuns(TextWindow window, int lastEnd, Values values, T sample) {
    if (sample != null) {
      return new UsualCsv<>(times, in -> sample, window.bytes, lastEnd, values);
    }
    return fast == null ? null : new UsualCsv<>(fast, schema::read, window.bytes, lastEnd, values);
  }

  @Override
  boolean isWhole(TextWindow window, boolean wholeLine) {
    return wholeLine && !splitter.split(window.bytes, window.start, window.end, false).partial();
  }

  private int decodeInGeneral(TextWindow window, Values values, Chunk<T> chunk) {
    byte[] bytes = window.bytes;
    int start = window.start;
    Split split = splitter.split(bytes, start, window.end, window.atEnd);
    int end = split.end();
    if (split.partial()) {
      return INCOMPLETE;
    }
    if (window.takes(end, window.line, chunk)
        && !Lines.isBlank(bytes, start, end, layout.separator)) {
      String problem =
          split.problem() != null
              ? split.problem()
              : layout.fill(new Cell(bytes, start, end, false), split.cells(), values);
      if (problem == null) {
        chunk.add(schema.read(values), values, start, end, window.line);
      } else {
        chunk.reject(problem, start, end, window.line);
      }
    }
    window.line += Lines.count(bytes, start, end);
    return end;
  }
}
