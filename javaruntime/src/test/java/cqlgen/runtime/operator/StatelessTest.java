package cqlgen.runtime.operator;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cqlgen.runtime.database.Database;
import cqlgen.runtime.database.DatabaseUrl;
import cqlgen.runtime.database.Refusal;
import cqlgen.runtime.format.Column;
import cqlgen.runtime.format.Schema;
import cqlgen.runtime.operator.Harness.Event;
import cqlgen.runtime.state.Cuts;
import cqlgen.runtime.state.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatelessTest {
  private static final Schema<Long> ONE_NUMBER =
      new Schema<>(List.of(Column.int64("n")), in -> in.int64(0), (row, out) -> out.int64(row));
  private static final Pairing<Event, Long, Object> KEY_AND_REPLY =
      new Pairing<>((e, n) -> e.key() + n);

  @Test
  void filterKeepsWhatMeetsItsCondition() {
    Harness h = new Harness(out -> Stateless.filter(row -> ((Event) row).value() > 1, out));
    h.push(0, "a", 1).push(0, "b", 2).want("Event[key=b, value=2]");
  }

  @Test
  void mapComputesARowFromEach() {
    new Harness(out -> Stateless.<Event, Object>map(e -> e.value() * 2, out))
        .push(0, "a", 1)
        .push(0, "a", 4)
        .want("2", "8");
  }

  @Test
  void unionKeepsRepeats() {
    new Harness(Stateless::union)
        .push(0, "a", 1)
        .push(0, "a", 1)
        .want("Event[key=a, value=1]", "Event[key=a, value=1]");
  }

  private static SqlStatement<Event, Long> statement(String before, String after) {
    return new SqlStatement<>(
        List.of(before, after),
        List.of(Column.Kind.BIGINT),
        (e, args) -> args.int64(e.value()),
        ONE_NUMBER);
  }

  @Test
  void readSeesWhatWriteCommitted(@TempDir Path folder) throws IOException, Refusal {
    DatabaseUrl url = DatabaseUrl.parse("sqlite:" + Files.createFile(folder.resolve("test.db")));
    try (Database writer = Database.open(url, warning -> {});
        Database reader = Database.open(url, warning -> {})) {
      writer
          .prepare("setup", List.of("CREATE TABLE t (n)"), List.of(), List.of())
          .write(args -> {});
      SqlStatement<Event, Long> insert = statement("INSERT INTO t VALUES (", "), ('many')");
      new Harness(
              out -> new WriteSQL<>(insert, insert.prepareWrite(writer, "q:1"), KEY_AND_REPLY, out))
          .push(0, "a", 5)
          .want("a2");

      SqlStatement<Event, Long> select =
          statement("SELECT n FROM t WHERE 1 = ", " ORDER BY n DESC");
      Harness h =
          new Harness(
              out -> new ReadSQL<>(select, select.prepareRead(reader, "q:2"), KEY_AND_REPLY, out));
      h.push(0, "b", 0).want();
      h.push(0, "b", 1).want("malformed", "b5");

      byte[] saved = Cuts.whole(h.operator.state());
      for (boolean isFirstTask : List.of(true, false)) {
        Operator restored = new ReadSQL<>(select, null, KEY_AND_REPLY, h);
        State.restoreAll(restored.state(), List.of(saved, saved), key -> isFirstTask);
        assertEquals(isFirstTask ? 2 : 0, restored.emptyReplies());
      }
    }
  }
}
