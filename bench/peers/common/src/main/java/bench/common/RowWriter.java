package bench.common;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes rows of a caller and integers as CSV, with no quoting and no locks. */
public final class RowWriter implements AutoCloseable {
  private final OutputStream out;
  private final StringBuilder rows = new StringBuilder();

  public RowWriter(Path file) throws IOException {
    out = Files.newOutputStream(file);
  }

  public void write(Object[] row) {
    rows.append((String) row[0]);
    for (int i = 1; i < row.length; i++) {
      rows.append(',').append(((Number) row[i]).longValue());
    }
    rows.append('\n');
    if (rows.length() >= 1 << 16) {
      flush();
    }
  }

  @Override
  public void close() throws IOException {
    flush();
    out.close();
  }

  private void flush() {
    try {
      out.write(rows.toString().getBytes(StandardCharsets.ISO_8859_1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    rows.setLength(0);
  }
}
