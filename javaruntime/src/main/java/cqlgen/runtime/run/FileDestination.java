package cqlgen.runtime.run;

import cqlgen.runtime.format.Bytes;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;

/** A file, which is zipped if its name says so, or standard output. */
final class FileDestination implements Destination {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Rows and rejects may share it from two tasks, so writers lock it. */
  private static final OutputStream STANDARD_OUTPUT = new FileOutputStream(FileDescriptor.out);

  private final Place place;
  private final OutputStream out;
  private final Bytes buffer = new Bytes();

  FileDestination(Place place) {
    this.place = place;
    try {
      out = place.isStandard() ? STANDARD_OUTPUT : openFile(place.file());
    } catch (IOException unwritable) {
      throw failure(unwritable);
    }
  }

  private static OutputStream openFile(String path) throws IOException {
    OutputStream file = new FileOutputStream(path);
    return path.toLowerCase(Locale.ROOT).endsWith(".gz")
        ? new GZIPOutputStream(file, BUFFER_BYTES, true)
        : file;
  }

  @Override
  public Bytes buffer() {
    return buffer;
  }

  @Override
  public void endRow() {
    if (buffer.size() >= BUFFER_BYTES) {
      flush();
    }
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
