package cqlgen.runtime.run;

import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/**
 * An output file that checkpoints cover. It is cut back to a saved length and continued. If it is
 * zipped, each checkpoint ends a gzip member, so that it is whole wherever it is cut.
 */
final class KeptFile extends OutputStream {
  /** The file, for a member to write to and then close without harm. */
  private final class Unzipped extends OutputStream {
    @Override
    public void write(int b) throws IOException {
      file.write(b);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      file.write(bytes, from, length);
    }
  }

  private final Place place;
  private final byte[] header;
  private final RandomAccessFile file;

  /** Null until there is something to write after a checkpoint. */
  private OutputStream member;

  KeptFile(Place place, long length, byte[] header) {
    this.place = place;
    this.header = header.clone();
    try {
      file = new RandomAccessFile(place.file(), "rw");
      file.setLength(length);
      file.seek(length);
      Folders.sync(Path.of(place.file()).getParent());
    } catch (IOException unwritable) {
      throw RunFailure.cannotWrite(place.given(), unwritable);
    }
  }

  private OutputStream member() throws IOException {
    if (member == null) {
      member =
          place.isZipped()
              ? new GZIPOutputStream(new Unzipped(), FileDestination.BUFFER_BYTES, true)
              : new Unzipped();
    }
    return member;
  }

  @Override
  public void write(int b) throws IOException {
    member().write(b);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    member().write(bytes, from, length);
  }

  @Override
  public void flush() throws IOException {
    member().flush();
  }

  FileMark mark() throws IOException {
    // Even without rows, a zipped file needs one member.
    if (member != null || file.getFilePointer() == 0) {
      member().close();
      member = null;
      file.getFD().sync();
    }
    return FileMark.at(place.file(), file.getFilePointer(), header);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
