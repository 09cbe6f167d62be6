package bench.common;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads calls or places byte by byte, with no checks. It skips the receiver, which none needs. */
public final class RowReader {
  private static final int LONGEST_ROW = 128;

  private final InputStream in;
  private final boolean hasReceiver;
  private final byte[] bytes = new byte[1 << 16];
  private int at;
  private int end;

  private String caller;
  private int number;
  private long time;

  private RowReader(Path file, boolean hasReceiver) throws IOException {
    this.in = Files.newInputStream(file);
    this.hasReceiver = hasReceiver;
  }

  public static RowReader calls(Path file) throws IOException {
    return new RowReader(file, true);
  }

  public static RowReader places(Path file) throws IOException {
    return new RowReader(file, false);
  }

  /** Passes the rows of both files on, in order of time. */
  public static void merge(Job job, Handler onCall, Handler onPlace) throws Exception {
    RowReader calls = calls(job.calls());
    RowReader places = places(job.places());
    calls.next();
    places.next();
    while (calls.time != Long.MAX_VALUE || places.time != Long.MAX_VALUE) {
      if (calls.time < places.time) {
        onCall.accept(calls);
        calls.next();
      } else {
        onPlace.accept(places);
        places.next();
      }
    }
  }

  /** Takes a reader's current row. */
  public interface Handler {
    void accept(RowReader row) throws Exception;
  }

  /** Moves to the next row, if there is one. */
  public boolean next() {
    if (end - at < LONGEST_ROW && !refill()) {
      time = Long.MAX_VALUE;
      return false;
    }
    int start = at;
    skipField();
    caller = new String(bytes, start, at - 1 - start, StandardCharsets.ISO_8859_1);
    if (hasReceiver) {
      skipField();
    }
    number = (int) digits();
    time = digits();
    return true;
  }

  public String caller() {
    return caller;
  }

  /** A call's duration, or a place's cell. */
  public int number() {
    return number;
  }

  public long time() {
    return time;
  }

  private void skipField() {
    int i = at;
    while (bytes[i] != ',') {
      i++;
    }
    at = i + 1;
  }

  private long digits() {
    long n = 0;
    int i = at;
    for (; bytes[i] >= '0'; i++) {
      n = n * 10 + (bytes[i] - '0');
    }
    at = i + 1;
    return n;
  }

  private boolean refill() {
    int kept = end - at;
    System.arraycopy(bytes, at, bytes, 0, kept);
    try {
      end = kept + in.readNBytes(bytes, kept, bytes.length - kept);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    at = 0;
    return end > 0;
  }
}
