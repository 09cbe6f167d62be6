package cqlgen.runtime.recovery;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps saved state from other users of the machine, since it holds the content of events. A file
 * system without modes leaves it as it is.
 */
public final class OwnerOnly {
  private static final Pattern OURS =
      Pattern.compile(
          "lock|checkpoint(-\\d{10}|\\.part)|run-[-0-9a-f]+|table-[0-9a-f]{16}(\\.part)?|"
              + EntriesFile.NAME);
  private static final String MODE = "unix:mode";
  private static final int OF_OTHERS = 0b111_111;
  private static final int STICKY = 1 << 9;

  private OwnerOnly() {}

  /** Makes an empty file, in place of any that a crash has left. */
  public static Path newFile(Path file) throws IOException {
    Files.deleteIfExists(file);
    return Files.createFile(file, mode(file, "rw-------"));
  }

  /** Makes a folder if need be. Those above, where other things may go, get the usual mode. */
  static Path makeFolder(Path folder) throws IOException {
    if (Files.isDirectory(folder)) {
      return folder;
    }
    try {
      Files.createDirectories(folder.toAbsolutePath().getParent());
    } catch (FileAlreadyExistsException ignored) {
      // It is a link to a folder, or else the next step fails.
    }
    return Files.createDirectories(folder, mode(folder, "rwx------"));
  }

  /**
   * Restricts what runs have left in a state folder, and the folder too unless it holds more. A
   * user may well name one that is shared, such as /tmp.
   */
  static void restrictFolder(Path folder) throws IOException {
    List<Path> entries;
    try (Stream<Path> listed = Files.list(folder)) {
      entries = listed.toList();
    }
    List<Path> ours =
        entries.stream().filter(e -> OURS.matcher(e.getFileName().toString()).matches()).toList();
    ours.stream().filter(entry -> !Files.isSymbolicLink(entry)).forEach(OwnerOnly::restrict);
    if (ours.size() == entries.size()) {
      restrict(folder);
    }
  }

  /** The sticky bit marks a folder that is meant for all. */
  private static void restrict(Path path) {
    try {
      int mode = (Integer) Files.getAttribute(path, MODE);
      if ((mode & OF_OTHERS) != 0 && (mode & STICKY) == 0) {
        Files.setAttribute(path, MODE, mode & ~OF_OTHERS);
      }
    } catch (IOException | UnsupportedOperationException ignored) {
      // It is another user's, or has no mode.
    }
  }

  private static FileAttribute<?>[] mode(Path path, String permissions) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
        }
        : new FileAttribute<?>[0];
  }
}
