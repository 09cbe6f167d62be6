package cqlgen.runtime.run;

import cqlgen.runtime.format.Bytes;

/** Takes rows, for one thread. Any failure ends the run. */
public interface Destination {
  /** Empties the place, if it is a file, and begins it with a header. */
  static Destination open(Place place, byte[] header) {
    return place.topic() != null
        ? new TopicDestination(place.topic(), null, 0)
        : new FileDestination(place, null, header);
  }

  /** Opens the place of a stream as a checkpoint left it, for a run that takes them. */
  static Destination resume(Place place, byte[] header, String stream, SavedOutput saved) {
    if (place.topic() != null) {
      return new TopicDestination(place.topic(), stream, saved.rows());
    }
    if (!place.canBeCut()) {
      return open(place, header);
    }
    FileMark mark = saved.markOf(place);
    KeptFile file = new KeptFile(place, mark == null ? 0 : mark.length(), header);
    return new FileDestination(place, file, mark == null ? header : mark.toWrite(header));
  }

  /** Where the next row is to be appended, with its line ending. */
  Bytes buffer();

  void endRow();

  /** Returns once the rows so far have been accepted. */
  void flush();

  /** Follows a flush. It puts a file on disk and says how far it goes, or returns null. */
  default FileMark mark() {
    return null;
  }

  /** Follows a flush, and may be called again. */
  void close();
}
