package cqlgen.runtime.recovery;

import cqlgen.runtime.round.SavedInput;
import cqlgen.runtime.run.Options;
import cqlgen.runtime.run.RunFailure;
import cqlgen.runtime.run.SavedOutput;
import cqlgen.runtime.run.Sending;
import cqlgen.runtime.run.Writing;
import cqlgen.runtime.state.Saved;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** The stretch of a run between two rollbacks, and the state that its tasks start with. */
public final class Epoch {
  /** What is still needed of an epoch once its state has been restored. */
  public record Stamp(long number, long startedAt) {}

  /** The tasks of one worker begin an epoch at about the same time, and share one reading. */
  private static WeakReference<Epoch> latest = new WeakReference<>(null);

  private final String runId;
  private final long number;
  private final Start start;
  private final Checkpoint checkpoint;

  private Epoch(String runId, long number, Start start, Checkpoint checkpoint) {
    this.runId = runId;
    this.number = number;
    this.start = start;
    this.checkpoint = checkpoint;
  }

  /** The life of a task in a run without checkpoints. Its number shows others a restart. */
  public static Epoch only(Options run) {
    return new Epoch(
        run.runId(),
        ThreadLocalRandom.current().nextLong(),
        Start.FRESH,
        Checkpoint.empty(run.startedAt()));
  }

  /**
   * Has a task begin the epoch that is ordered. If it cannot, it asks for another and gets none.
   * That is so after its restart, since the others have gone on and may have removed the
   * checkpoint.
   */
  public static Optional<Epoch> join(Board board, Orders orders, Options run, int task, String name)
      throws IOException {
    if (!board.claim(task, orders.epoch())) {
      tellOfRestart(board, orders, task, name);
      return Optional.empty();
    }
    Optional<Epoch> epoch = of(orders, run);
    if (epoch.isEmpty()) {
      String checkpoint = new Store(run.recovery()).nameOf(orders.start().checkpoint());
      board.raiseAlarm(orders.epoch(), name + " found " + checkpoint + " gone or damaged");
    }
    return epoch;
  }

  /**
   * Has a task that is starting ask for another epoch, if it was in the present one. It may have
   * left a promise unkept, and in a quiet run no message would tell it so.
   */
  public static void checkForRestart(Board board, int task, String name) throws IOException {
    Orders orders = board.orders();
    if (orders != null && board.hasClaimed(task, orders.epoch())) {
      tellOfRestart(board, orders, task, name);
    }
  }

  private static void tellOfRestart(Board board, Orders orders, int task, String name)
      throws IOException {
    board.raiseAlarm(orders.epoch(), "task %s of %s was restarted".formatted(task, name));
  }

  private static synchronized Optional<Epoch> of(Orders orders, Options run) {
    Epoch known = latest.get();
    if (known != null && known.number == orders.epoch() && known.runId.equals(run.runId())) {
      return Optional.of(known);
    }
    Optional<Epoch> loaded =
        load(orders.start(), run)
            .map(checkpoint -> new Epoch(run.runId(), orders.epoch(), orders.start(), checkpoint));
    loaded.ifPresent(epoch -> latest = new WeakReference<>(epoch));
    return loaded;
  }

  private static Optional<Checkpoint> load(Start start, Options run) {
    if (start.checkpoint() == Store.NONE) {
      return Optional.of(Checkpoint.empty(run.startedAt()));
    }
    try {
      Store store = new Store(run.recovery());
      Optional<Checkpoint> found =
          Optional.ofNullable(store.read(start.checkpoint()))
              .flatMap(read -> start.isBeforeEnd() ? Growth.beforeEndIn(read) : Optional.of(read));
      return found.isPresent() ? Optional.of(store.load(found.get())) : found;
    } catch (NoSuchFileException | EntriesFile.Damage lost) {
      return Optional.empty();
    } catch (IOException unreadable) {
      throw RunFailure.cannotRead("a checkpoint", run.recovery().given(), unreadable);
    }
  }

  public long number() {
    return number;
  }

  public Stamp stamp() {
    return new Stamp(number, startedAt());
  }

  /** The format of the checkpoint that it starts from. */
  public int format() {
    return checkpoint.format();
  }

  public long firstRound() {
    return checkpoint.nextRound();
  }

  /** When the first of the runs started. */
  public long startedAt() {
    return checkpoint.startedAt();
  }

  /** What each task of an operator saved. It is empty if the operator starts so. */
  public List<byte[]> operator(String id) {
    String savedAs = start.operators().get(id);
    return checkpoint
        .all(Saved.Kind.OPERATOR)
        .filter(saved -> saved.name().equals(savedAs))
        .map(Saved::state)
        .toList();
  }

  /** Null for a new input. */
  public SavedInput input(String stream) {
    Optional<SavedInput> saved = checkpoint.find(Saved.Kind.INPUT, stream).map(SavedInput::of);
    if (start.forgotten().containsKey(stream)) {
      saved = saved.filter(input -> start.forgotten().get(stream)).map(SavedInput::forgotten);
    }
    return saved.orElse(null);
  }

  public SavedOutput output(String stream) {
    return outputOf(checkpoint, Saved.Kind.OUTPUT, stream);
  }

  /** The final table that a stream starts with, unless it starts empty. */
  public Optional<Saved> table(Writing.Stream<?> stream, Options run) {
    return SavedTables.kept(stream, checkpoint, run);
  }

  /** The saved outputs that this run leaves alone, and that a later one may go on with. */
  public List<Saved> outputsOtherThan(List<Writing> writings) {
    List<String> written =
        writings.stream().flatMap(w -> w.streams().stream()).map(Writing.Stream::name).toList();
    return checkpoint
        .all(Saved.Kind.OUTPUT)
        .filter(saved -> written.stream().noneMatch(saved.name()::equalsIgnoreCase))
        .toList();
  }

  /** How the place of a stream stands, if it held each row once. The rejects have no name. */
  public Optional<Saved> delivery(String stream) {
    return checkpoint.find(Saved.Kind.DELIVERY, stream);
  }

  /** Those of places that this run leaves alone, and that a later one may go on with. */
  public List<Saved> deliveriesOtherThan(List<Sending> sendings) {
    return checkpoint
        .all(Saved.Kind.DELIVERY)
        .filter(
            saved -> sendings.stream().noneMatch(it -> it.name().equalsIgnoreCase(saved.name())))
        .toList();
  }

  public SavedOutput rejects() {
    return outputOf(checkpoint, Saved.Kind.REJECTS, "");
  }

  public List<Saved> waitingRejects() {
    return checkpoint.all(Saved.Kind.WAITING_REJECTS).toList();
  }

  static SavedOutput outputOf(Checkpoint checkpoint, Saved.Kind kind, String stream) {
    return checkpoint.find(kind, stream).map(SavedOutput::of).orElse(SavedOutput.NOTHING);
  }

  /** The checkpoint from just before the end of the inputs, if this one carries that. */
  public Optional<Saved> beforeEnd() {
    return checkpoint.find(Saved.Kind.BEFORE_END, "").filter(carried -> start.isWhole());
  }

  /** Whether all that has been written follows from the inputs, if those are files. */
  boolean isRepeatable() {
    return start.checkpoint() == Store.NONE || start.isWhole() && checkpoint.isRepeatable();
  }

  public Optional<Saved> summary() {
    return checkpoint.find(Saved.Kind.SUMMARY, "");
  }
}
