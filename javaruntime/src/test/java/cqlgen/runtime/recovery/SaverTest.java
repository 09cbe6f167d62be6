package cqlgen.runtime.recovery;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cqlgen.runtime.run.Options;
import cqlgen.runtime.run.Recovery;
import cqlgen.runtime.run.RunFailure;
import cqlgen.runtime.run.Transcript;
import cqlgen.runtime.state.Codec;
import cqlgen.runtime.state.Cuts;
import cqlgen.runtime.state.Saved;
import cqlgen.runtime.state.State;
import cqlgen.runtime.state.StateWriter;
import cqlgen.runtime.state.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A task's table goes through its saver, the state folder and the board, and back. */
@Timeout(60)
class SaverTest {
  private static final int KEYS = 8000;
  private static final long EPOCH = 5;

  private static final class Note extends Table.Entry<Integer> {
    String text;

    Note(int key, String text) {
      super(key);
      this.text = text;
    }
  }

  private static final Codec<Note> NOTES =
      new Codec<>(
          (note, out) -> {
            out.count(note.key);
            out.text(note.text);
          },
          in -> new Note(in.count(), in.text()));

  private final Random random = new Random(1);
  private final Transcript transcript = new Transcript();
  private final Table<Note> table = new Table<>(NOTES);
  private final Map<Integer, String> model = new HashMap<>();
  private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
  private Path folder;
  private Options run;
  private Board board;
  private Store store;
  private Archive archive;
  private Saver saver;
  private EntriesWriter writer;

  @BeforeEach
  void open(@TempDir Path empty) throws IOException {
    folder = empty;
    Recovery flags = new Recovery("state", folder.toString(), 1, List.of(), false);
    run = new Options("1", 0, 1, true, null, null, flags);
    store = new Store(flags);
    board = new FolderBoard(folder, "1");
    begin(EPOCH, Store.NONE);
    saver = new Saver(run, new FolderBoard(folder, "1"), EPOCH, 3, failure::complete);
    writer = saver.track(List.of(table));
  }

  private void begin(long epoch, long checkpoint) throws IOException {
    board.post(new Orders(epoch, Start.FRESH, 0, false, false));
    archive = new Archive(store, board, epoch, checkpoint);
  }

  @AfterEach
  void close() {
    saver.close();
  }

  /** Null removes the key. */
  private void put(int key, String text) {
    saver.beginRound();
    Note note = table.get(key);
    if (note == null && text != null) {
      table.add(new Note(key, text));
    } else if (text != null) {
      note.text = text;
    } else if (note != null) {
      table.remove(note);
    }
    model.compute(key, (same, former) -> text);
    saver.endRound();
  }

  private void fill() {
    for (int key = 0; key < KEYS; key++) {
      put(key, "the first text of " + key);
    }
  }

  private void churn(int changes) {
    for (int i = 0; i < changes; i++) {
      int length = random.nextInt(50) == 0 ? 300 : 1 + random.nextInt(30);
      put(random.nextInt(KEYS), random.nextInt(5) == 0 ? null : "x".repeat(length));
    }
  }

  private Checkpoint cut() {
    saver.beginRound();
    List<Saved> saved =
        saver.cut(() -> List.of(new Saved(Saved.Kind.OPERATOR, "o", "o", "f", writer.cut())));
    saver.endRound();
    return new Checkpoint(0, 0, List.of(), saved);
  }

  private Checkpoint commit(Checkpoint checkpoint) throws Exception {
    assertTrue(archive.commit(checkpoint, false, failure::isDone), () -> "failed: " + failure);
    return checkpoint;
  }

  private Map<Integer, String> restored() throws IOException {
    Table<Note> again = new Table<>(NOTES);
    Checkpoint whole = store.load(store.newest(transcript).checkpoint());
    assertTrue(State.restoreAll(List.of(again), List.of(whole.saved().get(0).state()), k -> true));
    return again.stream().collect(Collectors.toMap(note -> note.key, note -> note.text));
  }

  private List<Path> entriesFiles() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().contains("entries-")).sorted().toList();
    }
  }

  private long bytesOnDisk() throws IOException {
    return entriesFiles().stream().mapToLong(file -> file.toFile().length()).sum();
  }

  private long bytesOfState() {
    return Cuts.whole(List.of(table)).length;
  }

  private Path fileOf(Checkpoint checkpoint) {
    return folder.resolve(checkpoint.filed().get(0).file());
  }

  @Test
  void restoresEachCutWhileEntriesComeAndGoWithinBoundsOnDisk() throws Exception {
    fill();
    for (int i = 0; i < 24; i++) {
      Map<Integer, String> atFirst = Map.copyOf(model);
      Checkpoint first = cut();
      churn(random.nextInt(KEYS / 2));
      Map<Integer, String> atSecond = Map.copyOf(model);
      Checkpoint second = cut();
      churn(random.nextInt(KEYS / 20));
      commit(first);
      assertEquals(atFirst, restored());
      commit(second);
      assertEquals(atSecond, restored());
      assertEquals(Set.of(fileOf(first), fileOf(second)), Set.copyOf(entriesFiles()));
      assertTrue(bytesOnDisk() < 6 * bytesOfState(), bytesOnDisk() + " for " + bytesOfState());
    }
    assertEquals("", transcript.text());
    Path file = entriesFiles().get(0);
    assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
  }

  @Test
  void writesLittleWhenLittleChanges() throws Exception {
    fill();
    commit(cut());
    commit(cut());
    long before = bytesOnDisk();
    for (int key = 0; key < 10; key++) {
      put(key, "changed");
      commit(cut());
    }
    assertTrue(bytesOnDisk() - before < 1000, bytesOnDisk() - before + " bytes");
    assertEquals(model, restored());
  }

  @Test
  void oneLargeEntryThatKeepsChangingDoesNotFillTheDisk() throws Exception {
    fill();
    for (int i = 0; i < 20; i++) {
      put(7, Integer.toString(i % 10).repeat(200_000));
      commit(cut());
      assertTrue(bytesOnDisk() < 6 * bytesOfState(), bytesOnDisk() + " for " + bytesOfState());
    }
    assertEquals(model, restored());
  }

  @Test
  void stateThatHasBecomeSmallNeedsNoFile() throws Exception {
    fill();
    commit(cut());
    commit(cut());
    for (int key = 10; key < KEYS; key++) {
      put(key, null);
    }
    commit(cut());
    commit(cut());
    assertEquals(List.of(), entriesFiles());
    assertEquals(model, restored());
  }

  @Test
  void damagedOrMissingFileCostsOneCheckpoint() throws Exception {
    fill();
    Path older = fileOf(commit(cut()));
    commit(cut());
    churn(20);
    commit(cut());
    Map<Integer, String> before = Map.copyOf(model);
    churn(20);
    Path newer = fileOf(commit(cut()));
    byte[] whole = Files.readAllBytes(newer);
    List<byte[]> damaged = new ArrayList<>(List.of(Files.readAllBytes(older)));
    for (int at : List.of(0, 3, 4, whole.length / 2, whole.length - 20, whole.length - 1)) {
      byte[] changed = whole.clone();
      changed[at] ^= 0x40;
      damaged.addAll(List.of(changed, Arrays.copyOf(whole, at)));
    }
    for (byte[] bytes : damaged) {
      Files.write(newer, bytes);
      assertEquals(before, restored());
    }
    Files.delete(newer);
    assertEquals(before, restored());
    for (String fault : List.of("damaged", "missing")) {
      String notice = "state/%s is %s, so state/checkpoint-0000000004 is passed over";
      assertTrue(transcript.text().contains(notice.formatted(newer.getFileName(), fault)));
    }
    Files.delete(older);
    assertThrows(RunFailure.class, this::restored);
  }

  @Test
  void whatAKilledSaveHasAppendedDoesNotMatter() throws Exception {
    fill();
    Files.writeString(fileOf(commit(cut())), "half a block", StandardOpenOption.APPEND);
    assertEquals(model, restored());
    assertEquals("", transcript.text());
  }

  @Test
  void fileOfTheCheckpointBeforeTheEndStaysAndOnlyThatIsLostWithIt() throws Exception {
    fill();
    Checkpoint beforeEnd = commit(cut());
    StateWriter out = new StateWriter();
    out.each(beforeEnd.saved(), saved -> saved.write(out));
    for (int i = 0; i < 4; i++) {
      churn(2 * KEYS);
      Checkpoint later = cut();
      later.saved().add(Saved.of(Saved.Kind.BEFORE_END, "", out));
      commit(later);
    }
    assertTrue(Growth.beforeEndIn(store.newest(transcript).checkpoint()).isPresent());
    Files.delete(fileOf(beforeEnd));
    assertTrue(Growth.beforeEndIn(store.newest(transcript).checkpoint()).isEmpty());
    assertTrue(transcript.text().contains("cannot go back to before the end"), transcript.text());
    assertEquals(model, restored());
  }

  @Test
  void promiseThatIsNeverKeptGivesWayToAnAlarm() throws Exception {
    fill();
    board.claim(3, EPOCH);
    saver.beginRound();
    Checkpoint abandoned = cut();
    saver.close();
    saver.endRound();
    Epoch.checkForRestart(board, 4, "other");
    assertEquals(null, board.alarm(EPOCH));
    Epoch.checkForRestart(board, 3, "sums");
    assertFalse(archive.commit(abandoned, false, () -> false));
    assertTrue(store.isEmpty());
  }

  @Test
  void laterEpochRemovesTheFilesOfAStaleTaskWhichFailsNothing() throws Exception {
    fill();
    Path kept = fileOf(commit(cut()));
    awaitSaver(cut());
    begin(EPOCH + 1, 1);
    commit(Checkpoint.empty(0));
    assertEquals(List.of(kept), entriesFiles());
    commit(Checkpoint.empty(0));
    assertEquals(List.of(), entriesFiles());

    cut();
    while (!saver.isClosed()) {
      Thread.onSpinWait();
    }
    assertFalse(failure.isDone());
  }

  private void awaitSaver(Checkpoint checkpoint) throws IOException {
    String promise = checkpoint.all(Saved.Kind.PROMISE).findAny().orElseThrow().name();
    while (board.collect(promise) == null) {
      Thread.onSpinWait();
    }
  }

  @Test
  void fileThatCannotBeWrittenFailsTheRun() throws Exception {
    fill();
    Files.delete(fileOf(commit(cut())));
    commit(cut());
    assertFalse(archive.commit(cut(), false, failure::isDone));
    assertEquals(
        "cannot write a checkpoint in state: no such file or directory",
        failure.get().getMessage());
  }
}
