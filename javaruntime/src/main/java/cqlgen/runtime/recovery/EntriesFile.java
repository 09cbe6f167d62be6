package cqlgen.runtime.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import cqlgen.runtime.run.Folders;
import cqlgen.runtime.state.StateWriter;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/**
 * The entries of one task: all of them at one cut, and then their changes up to later ones. It has
 * blocks, of which an empty one ends a cut. Each follows its length, and is followed by a CRC-32C
 * that covers the file's name and all blocks so far.
 */
final class EntriesFile {
  static final Pattern NAME = Pattern.compile("entries-\\d{10}-\\d+(-\\d+)+");

  /** A file that is cut short, changed or gone. */
  static final class Damage extends IOException {
    private static final long serialVersionUID = 1L;

    /** Its message starts with the file's name. */
    Damage(Path path, IOException cause) {
      super(
          path.getFileName()
              + (cause instanceof NoSuchFileException ? " is missing" : " is damaged"),
          cause);
    }
  }

  /** Adds one cut. */
  final class Appender implements AutoCloseable {
    private final FileChannel file;

    private Appender() throws IOException {
      if (bytes == 0) {
        OwnerOnly.newFile(path);
      }
      file = FileChannel.open(path, StandardOpenOption.APPEND);
    }

    void add(StateWriter block) throws IOException {
      checksum.update(block.view());
      ByteBuffer[] all = {integer(block.size()), block.view(), integer((int) checksum.getValue())};
      while (all[2].hasRemaining()) {
        bytes += file.write(all);
      }
    }

    /** Ends the cut, and puts it on disk. */
    void end() throws IOException {
      add(new StateWriter());
      file.force(true);
      if (firstBytes == 0) {
        Folders.sync(path.getParent());
        firstBytes = bytes;
      }
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }

  private final Path path;
  private final CRC32C checksum;

  /** One thread writes these, and its task reads them. */
  private volatile long bytes;

  private volatile long firstBytes;

  /** The cut counts those of its writer, whose name starts with the epoch. */
  EntriesFile(Path folder, long cut, String writer) {
    path = folder.resolve(String.format(Locale.ROOT, "entries-%010d-%s", cut, writer));
    checksum = checksumOf(path);
  }

  static boolean isOfEpoch(String name, long epoch) {
    return name.split("-")[2].equals(Long.toString(epoch));
  }

  private static CRC32C checksumOf(Path path) {
    CRC32C checksum = new CRC32C();
    checksum.update(path.getFileName().toString().getBytes(UTF_8));
    return checksum;
  }

  private static ByteBuffer integer(int value) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(0, value);
  }

  String name() {
    return path.getFileName().toString();
  }

  long bytes() {
    return bytes;
  }

  /** Those of the first cut, or 0 until that is written. */
  long firstBytes() {
    return firstBytes;
  }

  Appender append() throws IOException {
    return new Appender();
  }

  /** Hands over the blocks of so many cuts. Whatever follows them does not matter. */
  static void read(Path path, int cuts, Consumer<byte[]> reader) throws IOException {
    CRC32C checksum = checksumOf(path);
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(path)))) {
      long size = Files.size(path);
      for (int ended = 0; ended < cuts; ) {
        int length = in.readInt();
        if (length < 0 || length > size) {
          throw new Damage(path, null);
        }
        byte[] block = new byte[length];
        in.readFully(block);
        checksum.update(block);
        if (in.readInt() != (int) checksum.getValue()) {
          throw new Damage(path, null);
        }
        if (length == 0) {
          ended++;
        } else {
          reader.accept(block);
        }
      }
    } catch (EOFException | NoSuchFileException lacking) {
      throw new Damage(path, lacking);
    }
  }
}
