package cqlgen.runtime.run;

import cqlgen.runtime.format.Bytes;
import cqlgen.runtime.format.RowWriter;
import java.util.function.Consumer;

/** Takes rows, for one thread. Any failure ends the run. */
public interface Destination {
  /** Opens a file as a checkpoint left it. The header begins one that is new. */
  static Destination ofFile(
      Place place, byte[] header, boolean isBinary, SavedOutput saved, OutputStart start) {
    return place.canBeCut()
        ? OutputFiles.open(place, header, isBinary, saved, start)
        : new FileDestination(place, null, header);
  }

  /** Where the next row is to be appended. */
  Bytes buffer();

  /** Says why a reject cannot be written, or returns null. */
  default String refusal(byte[] reject) {
    return null;
  }

  /** Takes the row and returns null, or drops it and says why. The values are null for a reject. */
  String endRow(Consumer<RowWriter> values);

  /** Returns once the rows so far have been accepted. */
  void flush();

  /** Follows a flush. It puts a file on disk and says how far it goes, or returns null. */
  default FileMark mark() {
    return null;
  }

  /** Is like {@link #mark()}, but may hand over the syncing, which any thread can then do. */
  default FileMark mark(Consumer<Runnable> later) {
    return mark();
  }

  /** Follows the last flush of a run that has all its rows. */
  default void complete() {}

  /** Follows a flush, and may be called again. */
  void close();
}
