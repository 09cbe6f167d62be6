package cqlgen.runtime.run;

import cqlgen.runtime.format.Encoder;
import cqlgen.runtime.format.Schema;
import cqlgen.runtime.format.Style;
import java.io.Serializable;
import java.util.List;

/**
 * One destination, and the streams that are written there.
 *
 * @param labelled whether each row must name its stream, since others share the destination
 */
public record Writing(Place place, Style style, boolean labelled, List<Stream<?>> streams)
    implements Serializable {
  /** A named stream. */
  public record Stream<T>(String name, Schema<T> schema, boolean isOutput)
      implements Serializable {}

  public <T> Encoder<T> encoderOf(Stream<T> stream) {
    return new Encoder<>(stream.schema(), style, labelled ? stream.name() : null);
  }

  /** Empties the destination, if it is a file, and begins it with a header. */
  public Destination open() {
    Destination destination = Destination.open(place);
    if (place.topic() == null) {
      encoderOf(streams.get(0)).header(destination.buffer());
    }
    return destination;
  }
}
