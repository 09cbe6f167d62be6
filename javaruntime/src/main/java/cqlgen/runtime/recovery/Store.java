package cqlgen.runtime.recovery;

import cqlgen.runtime.run.Console;
import cqlgen.runtime.run.Folders;
import cqlgen.runtime.run.Recovery;
import cqlgen.runtime.run.RunFailure;
import cqlgen.runtime.state.Saved;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The numbered checkpoints in a state folder. */
record Store(Recovery flags) {
  /** The number of the checkpoint before the first. */
  static final long NONE = 0;

  private static final String PREFIX = "checkpoint-";

  /** A checkpoint that could be read. */
  record Found(long number, Checkpoint checkpoint) {}

  /** Returns the newest checkpoint that is whole, or null if none was ever taken. */
  Found newest(Console console) {
    try {
      List<Long> numbers = numbers();
      List<String> notices = new ArrayList<>();
      for (long number : numbers) {
        Checkpoint checkpoint = readUsable(number, notices);
        if (checkpoint != null) {
          notices.forEach(console::notice);
          return new Found(number, checkpoint);
        }
      }
      if (numbers.isEmpty()) {
        return null;
      }
    } catch (NoSuchFileException replacedMeanwhile) {
      // Only a submitter looks while another run holds the folder.
      return newest(console);
    } catch (IOException unreadable) {
      throw RunFailure.cannotRead("a checkpoint", flags.given(), unreadable);
    }
    throw new RunFailure(
        "every checkpoint in %s is damaged; restore the folder from a copy, or remove it to start from the beginning"
            .formatted(flags.given()));
  }

  /** Returns null if it is damaged. What it carries from before the end is dropped if that is. */
  private Checkpoint readUsable(long number, List<String> notices) throws IOException {
    Checkpoint checkpoint = read(number);
    String name = nameOf(number);
    if (checkpoint == null) {
      notices.add(name + " is damaged, and is passed over for the checkpoint before it");
      return null;
    }
    String damage = damageOf(checkpoint, number);
    if (damage != null) {
      notices.add(damage + ", so " + name + " is passed over for the checkpoint before it");
      return null;
    }
    Optional<Checkpoint> carried = Growth.beforeEndIn(checkpoint);
    damage = carried.isPresent() ? damageOf(carried.get(), number) : null;
    if (damage == null) {
      return checkpoint;
    }
    notices.add(damage + ", so " + name + " cannot go back to before the end of its inputs");
    return checkpoint.without(Saved.Kind.BEFORE_END);
  }

  /** Says which of its entries files cannot be used, or returns null. */
  private String damageOf(Checkpoint checkpoint, long number) throws IOException {
    try {
      for (Filed filed : checkpoint.filed()) {
        filed.check(flags.folder());
      }
      return null;
    } catch (EntriesFile.Damage damage) {
      if (Files.notExists(pathOf(number))) {
        throw (IOException) new NoSuchFileException(nameOf(number)).initCause(damage);
      }
      return new File(flags.given(), damage.getMessage()).getPath();
    }
  }

  /** Puts its entries into a checkpoint. It throws {@link EntriesFile.Damage} if it cannot. */
  Checkpoint load(Checkpoint checkpoint) throws IOException {
    List<Saved> whole = new ArrayList<>();
    for (Saved saved : checkpoint.saved()) {
      Optional<Filed> filed = checkpoint.filed(saved);
      byte[] state = filed.isPresent() ? filed.get().load(flags.folder()) : saved.state();
      whole.add(new Saved(saved.kind(), saved.name(), saved.stream(), saved.fingerprint(), state));
    }
    return checkpoint.with(whole);
  }

  /** The entries files that a checkpoint needs, if it can still be read. */
  Set<String> filesOf(long number) throws IOException {
    Checkpoint checkpoint = number == NONE || Files.notExists(pathOf(number)) ? null : read(number);
    return checkpoint == null ? Set.of() : checkpoint.files();
  }

  void removeEntriesFiles(Predicate<String> goes) throws IOException {
    for (String name : names().stream().filter(EntriesFile.NAME.asMatchPredicate()).toList()) {
      if (goes.test(name)) {
        Files.deleteIfExists(flags.folder().resolve(name));
      }
    }
  }

  long bytesOf(long number) throws IOException {
    return Files.size(pathOf(number));
  }

  boolean isEmpty() {
    try {
      return numbers().isEmpty();
    } catch (IOException unreadable) {
      throw RunFailure.cannotRead("a checkpoint", flags.given(), unreadable);
    }
  }

  /** Returns null if the checkpoint is damaged. */
  Checkpoint read(long number) throws IOException {
    return CheckpointFile.read(pathOf(number), nameOf(number));
  }

  /** Adds a checkpoint, removes all others but one, and returns its number. */
  long commit(Checkpoint checkpoint, long kept) {
    Path side = flags.folder().resolve("checkpoint.part");
    try {
      List<Long> older = numbers();
      long number = older.isEmpty() ? 1 : older.get(0) + 1;
      CheckpointFile.write(checkpoint, OwnerOnly.newFile(side));
      Files.move(side, pathOf(number), StandardCopyOption.ATOMIC_MOVE);
      Folders.sync(flags.folder());
      for (long old : older) {
        if (old != kept) {
          Files.delete(pathOf(old));
        }
      }
      return number;
    } catch (IOException unwritable) {
      Folders.remove(side);
      throw RunFailure.cannotCheckpoint(flags.given(), unwritable);
    }
  }

  /** Newest first. */
  private List<Long> numbers() throws IOException {
    return names().stream()
        .filter(name -> name.matches(PREFIX + "\\d{10}"))
        .map(name -> Long.valueOf(name.substring(PREFIX.length())))
        .sorted(Comparator.reverseOrder())
        .toList();
  }

  private List<String> names() throws IOException {
    if (!Files.isDirectory(flags.folder())) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(flags.folder())) {
      return files.filter(Files::exists).map(file -> file.getFileName().toString()).toList();
    }
  }

  String nameOf(long number) {
    return new File(flags.given(), fileName(number)).getPath();
  }

  private Path pathOf(long number) {
    return flags.folder().resolve(fileName(number));
  }

  private static String fileName(long number) {
    return String.format(Locale.ROOT, "%s%010d", PREFIX, number);
  }
}
