package cqlgen.runtime.run;

import cqlgen.runtime.format.Chunk;
import cqlgen.runtime.format.ChunkReader;
import cqlgen.runtime.format.RandomText;
import cqlgen.runtime.round.Segment;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * Reads a file, standard input or made-up records. Unless that is a regular file, opening and
 * polling may block.
 */
final class FileSupply<T> implements Supply<T> {
  private final String name;
  private final ChunkReader<T> reader;

  FileSupply(Reading<T> reading) {
    Place place = reading.place();
    name = place.name(StandardStream.INPUT);
    try {
      reader = new ChunkReader<>(open(reading), reading.schema(), reading.formatOptions(name));
    } catch (IOException unreadable) {
      throw RunFailure.cannotRead(reading.stream(), name, unreadable);
    }
  }

  private static InputStream open(Reading<?> reading) throws IOException {
    Place place = reading.place();
    if (place.declared().random != null) {
      return new RandomText(reading.stream(), reading.schema().columns(), place.declared().random);
    }
    return place.isStandard()
        ? new FileInputStream(FileDescriptor.in)
        : new FileInputStream(place.file());
  }

  @Override
  public List<Segment.Partition> partitions() {
    return Supply.single(name);
  }

  @Override
  public Chunk<T> poll(int partition) throws IOException {
    return reader.next();
  }

  @Override
  public boolean hasEnded(int partition) {
    return true;
  }

  @Override
  public List<String> unseen() {
    return reader.unseen();
  }

  @Override
  public void close() {
    try {
      reader.close();
    } catch (IOException ignored) {
      // Nothing is lost if a file that was only read fails to close.
    }
  }
}
