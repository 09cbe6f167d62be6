package cqlgen.runtime.run;

import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.GZIPOutputStream;

/**
 * A regular output file, which can be cut back to a saved length and continued. If it is zipped,
 * each checkpoint ends a gzip member, so that it is whole wherever it is cut.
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

  /** That of the file, or of its draft. */
  private final Path path;

  private final RandomAccessFile file;

  private final byte[] header;

  /** Null, or a file that is needed only until a checkpoint has a mark. */
  private final Path note;

  /** Null until there is something to write after a checkpoint. */
  private OutputStream member;

  private final AtomicBoolean needsSync = new AtomicBoolean();
  private boolean isMarked;
  private boolean isClosed;

  /** Takes a file at the position from which it is to be written. */
  KeptFile(Place place, Path path, RandomAccessFile file, byte[] header, Path note) {
    this.place = place;
    this.path = path;
    this.file = file;
    this.header = header.clone();
    this.note = note;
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

  /** Returns whether anything has been written since it was last called. */
  private boolean endMember() throws IOException {
    // Even without rows, a zipped file needs one member.
    boolean hasNews = member != null || file.getFilePointer() == 0;
    if (hasNews) {
      member().close();
      member = null;
    }
    return hasNews;
  }

  /** Puts on disk all that has been marked. Any thread may call it. */
  synchronized void sync() throws IOException {
    if (needsSync.getAndSet(false)) {
      file.getFD().sync();
    }
  }

  FileMark mark() throws IOException {
    if (endMember()) {
      needsSync.set(true);
    }
    // The next checkpoint is asked for only once the one before is safe.
    if (isMarked && note != null) {
      Files.deleteIfExists(note);
    }
    isMarked = true;
    return FileMark.at(place.file(), path, file.getFilePointer(), header);
  }

  /** Leaves the file open, since that keeps its lock. */
  @Override
  public void close() throws IOException {
    if (!isClosed) {
      isClosed = true;
      endMember();
    }
  }
}
