package cqlgen.runtime.run;

import cqlgen.runtime.format.Bytes;

/** Takes rows, for one thread. Any failure ends the run. */
public interface Destination {
  static Destination open(Place place) {
    return place.topic() != null ? new TopicDestination(place.topic()) : new FileDestination(place);
  }

  /** Where the next row is to be appended, with its line ending. */
  Bytes buffer();

  void endRow();

  /** Returns once the rows so far have been accepted. */
  void flush();

  /** Follows a flush. */
  void close();
}
