package cqlgen.runtime.recovery;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import cqlgen.runtime.run.RunFailure;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;

/** One checkpoint on disk: a line that names the format, the body, and the CRC-32C of both. */
final class CheckpointFile {
  /**
   * Format 2 has no entries files. Format 1 also lacks some kinds of state, and parts of others.
   */
  static final int FORMAT = 3;

  private static final String FIRST_LINE = "cqlgen checkpoint storm " + FORMAT + "\n";
  private static final Pattern ANY_FIRST_LINE =
      Pattern.compile("cqlgen checkpoint (go|storm) ([1-9]\\d{0,8})\n");
  private static final int LONGEST_FIRST_LINE = 64;
  private static final int BUFFER_BYTES = 1 << 16;

  private CheckpointFile() {}

  static void write(Checkpoint checkpoint, Path path) throws IOException {
    try (FileOutputStream file = new FileOutputStream(path.toFile())) {
      CRC32C checksum = new CRC32C();
      DataOutputStream out =
          new DataOutputStream(
              new CheckedOutputStream(new BufferedOutputStream(file, BUFFER_BYTES), checksum));
      out.writeBytes(FIRST_LINE);
      checkpoint.write(out);
      out.writeInt((int) checksum.getValue());
      out.flush();
      file.getFD().sync();
    }
  }

  /**
   * Returns null if the file is damaged, and fails if it is not for this runtime.
   *
   * @param name what messages call it
   */
  static Checkpoint read(Path path, String name) throws IOException {
    int format = formatOf(path, name);
    if (format == 0 || !isWhole(path)) {
      return null;
    }
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(path), BUFFER_BYTES))) {
      in.skipNBytes(FIRST_LINE.length());
      return Checkpoint.read(format, in);
    }
  }

  /** Gives 0 if the first line is damaged. */
  private static int formatOf(Path path, String name) throws IOException {
    Matcher line;
    try (InputStream in = Files.newInputStream(path)) {
      line = ANY_FIRST_LINE.matcher(new String(in.readNBytes(LONGEST_FIRST_LINE), ISO_8859_1));
    }
    if (!line.lookingAt()) {
      return 0;
    }
    if ("go".equals(line.group(1))) {
      throw new RunFailure(
          name
              + " was written by the go back end; run it with --target=go, or use another"
              + " --state-dir");
    }
    int format = Integer.parseInt(line.group(2));
    if (format > FORMAT) {
      throw new RunFailure(name + " has format " + format + ", which needs a newer cqlgen");
    }
    return format;
  }

  private static boolean isWhole(Path path) throws IOException {
    CRC32C checksum = new CRC32C();
    try (DataInputStream in =
        new DataInputStream(new CheckedInputStream(Files.newInputStream(path), checksum))) {
      byte[] block = new byte[BUFFER_BYTES];
      for (long left = Files.size(path) - Integer.BYTES; left > 0; left -= block.length) {
        in.readFully(block, 0, (int) Math.min(left, block.length));
      }
      int computed = (int) checksum.getValue();
      return computed == in.readInt();
    }
  }
}
