package cqlgen.runtime.recovery;

import cqlgen.runtime.state.Saved;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Commits the checkpoints of one epoch, once the tasks have written what they promised, and removes
 * the entries files that are no longer needed.
 */
final class Archive {
  private static final long POLL_MILLIS = 2;

  private final Store store;
  private final Board board;
  private final long epoch;

  /** A clock that has finished brings its last promises to every later checkpoint. */
  private final Set<String> keptPromises = new HashSet<>();

  private long newest;
  private Set<String> filesOfNewest;
  private Set<String> filesOfOlder = Set.of();

  /** Takes the number of the checkpoint that the epoch starts from. */
  Archive(Store store, Board board, long epoch, long start) throws IOException {
    this.store = store;
    this.board = board;
    this.epoch = epoch;
    newest = start;
    filesOfNewest = store.filesOf(start);
  }

  /** Returns false if the epoch goes wrong, or the wait is given up, before all is written. */
  boolean commit(Checkpoint checkpoint, boolean isLast, BooleanSupplier givesUp)
      throws IOException, InterruptedException {
    Optional<Receipt> tasks = await(checkpoint, givesUp);
    if (tasks.isEmpty()) {
      return false;
    }
    long began = System.currentTimeMillis();
    newest = store.commit(checkpoint.without(Saved.Kind.PROMISE), newest);
    long took = System.currentTimeMillis() - began;
    CheckpointLog.add(newest, tasks.get(), store.bytesOf(newest), took);
    tidy(checkpoint.files(), isLast);
    return true;
  }

  private Optional<Receipt> await(Checkpoint checkpoint, BooleanSupplier givesUp)
      throws IOException, InterruptedException {
    List<String> promises = checkpoint.all(Saved.Kind.PROMISE).map(Saved::name).toList();
    keptPromises.retainAll(promises);
    Receipt sum = Receipt.NOTHING;
    for (String promise : promises) {
      while (!keptPromises.contains(promise)) {
        byte[] receipt = board.collect(promise);
        if (receipt != null) {
          sum = sum.and(Receipt.CODEC.decode(receipt));
          keptPromises.add(promise);
        } else if (givesUp.getAsBoolean() || board.alarm(epoch) != null) {
          return Optional.empty();
        } else {
          Thread.sleep(POLL_MILLIS);
        }
      }
    }
    return Optional.of(sum);
  }

  /** A file of this epoch that no checkpoint has had yet may be one for the next. */
  private void tidy(Set<String> files, boolean isLast) throws IOException {
    store.removeEntriesFiles(
        name ->
            !files.contains(name)
                && !filesOfNewest.contains(name)
                && (isLast || filesOfOlder.contains(name) || !EntriesFile.isOfEpoch(name, epoch)));
    filesOfOlder = filesOfNewest;
    filesOfNewest = files;
  }
}
