package cqlgen.runtime.run;

import cqlgen.runtime.format.Bytes;
import cqlgen.runtime.format.RowWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;

/** A file, which is zipped if its name says so, or standard output. */
final class FileDestination implements Destination {
  static final int BUFFER_BYTES = 1 << 16;

  /** Rows and rejects may share it from two tasks, so writers lock it. */
  private static final OutputStream STANDARD_OUTPUT = new FileOutputStream(FileDescriptor.out);

  private final Place place;
  private final OutputStream out;
  private final Bytes buffer = new Bytes();

  /** Null unless the destination is a regular file. */
  private final KeptFile kept;

  FileDestination(Place place, KeptFile kept, byte[] header) {
    this.place = place;
    this.kept = kept;
    try {
      out = kept != null ? kept : open(place);
    } catch (IOException unwritable) {
      throw failure(unwritable);
    }
    buffer.append(header);
  }

  private static OutputStream open(Place place) throws IOException {
    if (place.isStandard()) {
      return STANDARD_OUTPUT;
    }
    OutputStream file = new FileOutputStream(place.file(), true);
    return place.isZipped() ? new GZIPOutputStream(file, BUFFER_BYTES, true) : file;
  }

  @Override
  public FileMark mark() {
    return mark(Runnable::run);
  }

  @Override
  public FileMark mark(Consumer<Runnable> later) {
    if (kept == null) {
      return null;
    }
    try {
      FileMark mark = kept.mark();
      later.accept(this::sync);
      return mark;
    } catch (IOException unwritable) {
      throw failure(unwritable);
    }
  }

  private void sync() {
    try {
      kept.sync();
    } catch (IOException unwritable) {
      throw failure(unwritable);
    }
  }

  @Override
  public Bytes buffer() {
    return buffer;
  }

  @Override
  public String endRow(Consumer<RowWriter> values) {
    if (buffer.size() >= BUFFER_BYTES) {
      flush();
    }
    return null;
  }

  @Override
  public void flush() {
    if (buffer.size() == 0) {
      return;
    }
    try {
      synchronized (out) {
        buffer.writeTo(out);
        out.flush();
      }
    } catch (IOException unwritable) {
      throw failure(unwritable);
    }
    buffer.reset();
  }

  @Override
  public void close() {
    try {
      if (!place.isStandard()) {
        out.close();
      }
    } catch (IOException unwritable) {
      throw failure(unwritable);
    }
  }

  /** Java tells of a closed pipe only in the system's words. */
  private RunFailure failure(IOException cause) {
    boolean pipeClosed =
        String.valueOf(cause.getMessage())
            .matches("Broken pipe|The pipe (is being closed|has been ended)");
    return pipeClosed
        ? new ClosedPipe()
        : RunFailure.cannotWrite(place.name(StandardStream.OUTPUT), cause);
  }
}
