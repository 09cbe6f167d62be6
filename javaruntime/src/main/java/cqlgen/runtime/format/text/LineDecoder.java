package cqlgen.runtime.format.text;

import cqlgen.runtime.format.Chunk;
import cqlgen.runtime.format.Limits;
import cqlgen.runtime.format.Lines;
import cqlgen.runtime.format.Target;
import cqlgen.runtime.format.Values;
import java.io.IOException;

/** Decodes records that end at line endings. */
abstract class LineDecoder<T> implements Decoder<T> {
  static final int INCOMPLETE = -1;

  private final Target target;
  private boolean inLongLine;

  /** Null unless only times are wanted. */
  private Skimmer skimmer;

  /** Stands for the row of each record that is skimmed. It is the first sound one. */
  private T sample;

  /** Sets only the time of a record that a line ending follows, and returns its end, or -1. */
  @FunctionalInterface
  interface Skimmer {
    int skim(byte[] bytes, int start, int limit, Values values);
  }

  /** Decodes many records of one window at a time. */
  @FunctionalInterface
  interface Runs<T> {
    /** Takes the usual records that the window starts with, and tells whether there were any. */
    boolean take(TextWindow window, Chunk<T> chunk);
  }

  LineDecoder(Target target) {
    this.target = target;
  }

  /**
   * Decodes the record at the start of the window, and returns its end, or {@link #INCOMPLETE}.
   *
   * @param wholeLine whether the window holds a line ending. If not, the input has ended
   */
  abstract int decodeRecord(TextWindow window, boolean wholeLine, Values values, Chunk<T> chunk);

  /** Returns null if the format has no quicker way to a record's time. */
  Skimmer newSkimmer() {
    return null;
  }

  /**
   * Returns null if the format has no such way.
   *
   * @param lastEnd where the window's whole lines end
   * @param sample null, or the row of each record, of which only the time is then wanted
   */
  Runs<T> newRuns(TextWindow window, int lastEnd, Values values, T sample) {
    return null;
  }

  void skim() {
    skimmer = newSkimmer();
  }

  private int skimRecord(TextWindow window, Values values, Chunk<T> chunk) {
    if (sample == null && chunk.size() > 0) {
      sample = chunk.row(chunk.size() - 1);
    }
    int end = sample == null ? -1 : skimmer.skim(window.bytes, window.start, window.end, values);
    if (end < 0) {
      return decodeRecord(window, true, values, chunk);
    }
    chunk.add(sample, values, window.start, end, window.line);
    return end;
  }

  /** Whether no more text could change the record at the start of the window. */
  boolean isWhole(TextWindow window, boolean wholeLine) {
    return wholeLine;
  }

  @Override
  public final void decode(TextWindow window, Chunk<T> chunk) throws IOException {
    if (inLongLine) {
      inLongLine = false;
      window.skipLine();
    }
    // Storing into a young object spares the collector's barrier most of its work.
    Values values = new Values(target);
    int lastEnd = Lines.lastEnd(window.bytes, window.start, window.end);
    boolean lacksSample = skimmer != null && sample == null;
    Runs<T> runs = window.atEnd || lacksSample ? null : newRuns(window, lastEnd, values, sample);
    while (window.size() > 0 && chunk.size() < Limits.CHUNK_RECORDS) {
      boolean wholeLine = window.start < lastEnd;
      if (wholeLine && runs != null && runs.take(window, chunk)) {
        continue;
      }
      if (window.atEnd && !chunk.isTail() && !isWhole(window, wholeLine)) {
        if (chunk.size() > 0) {
          return;
        }
        chunk.markTail();
      }
      int end = INCOMPLETE;
      if (wholeLine && skimmer != null) {
        end = skimRecord(window, values, chunk);
      } else if (wholeLine || window.atEnd) {
        end = decodeRecord(window, wholeLine, values, chunk);
      }
      if (end == INCOMPLETE) {
        inLongLine = window.size() > Limits.LOOKAHEAD;
        if (inLongLine) {
          window.screen.rejectLong(window.bytes, window.start, window.line, chunk);
        }
        return;
      }
      window.endLine(end);
    }
  }
}
