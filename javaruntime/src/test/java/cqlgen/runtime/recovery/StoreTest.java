package cqlgen.runtime.recovery;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cqlgen.runtime.run.Recovery;
import cqlgen.runtime.run.RunFailure;
import cqlgen.runtime.run.Transcript;
import cqlgen.runtime.state.Saved;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
  private final Transcript transcript = new Transcript();
  private Path folder;
  private Store store;

  @BeforeEach
  void open(@TempDir Path empty) {
    folder = empty;
    store = new Store(new Recovery("state", empty.toString(), 1, List.of(), false));
  }

  private Path commit(long round, long kept) {
    Saved state = new Saved(Saved.Kind.OPERATOR, "sums", "sums", "f", new byte[] {1, 2, 3});
    long number = store.commit(new Checkpoint(round, 7, List.of("a"), List.of(state)), kept);
    return folder.resolve(Path.of(store.nameOf(number)).getFileName());
  }

  private void assertRefused(String part) {
    String message = assertThrows(RunFailure.class, () -> store.newest(transcript)).getMessage();
    assertTrue(message.contains(part), message);
  }

  @Test
  void keepsTheNewestAndTheOneItWasTold() throws IOException {
    assertNull(store.newest(transcript));
    commit(10, Store.NONE);
    commit(20, 1);
    commit(30, 1);
    try (Stream<Path> files = Files.list(folder)) {
      assertEquals(
          List.of("checkpoint-0000000001", "checkpoint-0000000003"),
          files.map(file -> file.getFileName().toString()).sorted().toList());
    }
    Checkpoint newest = store.newest(transcript).checkpoint();
    assertEquals(30, newest.nextRound());
    assertEquals(List.of("a"), newest.resets());
    assertEquals("[1, 2, 3]", Arrays.toString(newest.saved().get(0).state()));
  }

  @Test
  void passesOverACheckpointWithAnyByteChangedOrCut() throws IOException {
    commit(10, Store.NONE);
    Path newest = commit(20, 1);
    byte[] whole = Files.readAllBytes(newest);
    for (int i = 0; i < whole.length; i++) {
      byte[] changed = whole.clone();
      changed[i] ^= 0x40;
      for (byte[] damaged : List.of(changed, Arrays.copyOf(whole, i))) {
        Files.write(newest, damaged);
        assertEquals(1, store.newest(transcript).number(), "byte " + i);
      }
    }
    assertTrue(transcript.text().contains("checkpoint-0000000002 is damaged"), transcript.text());
  }

  @Test
  void neverStartsAfreshBesideCheckpointsThatItCannotUse() throws IOException {
    Path only = commit(10, Store.NONE);
    Files.writeString(only, "");
    assertRefused("every checkpoint in state is damaged");
    Files.writeString(only, "cqlgen checkpoint go 1\n");
    assertRefused("written by the go back end");
    Files.writeString(only, "cqlgen checkpoint storm 4\n");
    assertRefused("has format 4");
  }
}
