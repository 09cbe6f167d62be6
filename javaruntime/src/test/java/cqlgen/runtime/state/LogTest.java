package cqlgen.runtime.state;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LogTest {
  private static final Codec<Log.Row<String>> ROWS = Log.Row.codec(Codec.TEXT);

  private final Holds holds = new Holds();
  private long now;

  @Test
  void agreesWithAListAsEntriesExpireAndAreRemoved() {
    Log<Log.Row<String>> log = new Log<>(ROWS, () -> holds.take(now));
    List<Log.Row<String>> model = new ArrayList<>();
    Random random = new Random(3);
    for (now = 0; now < 5000; now++) {
      Integer key = now % 50 == 0 ? null : random.nextInt(9);
      model.add(new Log.Row<>(key, "", now));
      log.add(model.get(model.size() - 1));
      // The oldest is spared, so that removed entries pile up behind it.
      if (model.size() > 1 && random.nextInt(10) > 0) {
        log.remove(model.remove(1 + random.nextInt(model.size() - 1)));
      }
      log.expire(now, 1000);
      model.removeIf(row -> row.time + 1000 <= now);

      assertEquals(model, log.stream().toList());
      assertEquals(model.isEmpty() ? Long.MAX_VALUE : model.get(0).time, holds.oldest());
      if (now > 100) {
        assertEquals(
            model.stream().filter(row -> Objects.equals(row.key, key)).toList(),
            Stream.iterate(log.oldestOf(key), Objects::nonNull, row -> row.next()).toList());
      }
    }
  }

  private static byte[] saved(long... times) {
    Log<Log.Row<String>> log = new Log<>(ROWS);
    Cuts cuts = new Cuts(List.of(log));
    LongStream.of(times).forEach(time -> log.add(new Log.Row<>(time % 2, "", time)));
    return cuts.save();
  }

  private static List<Long> oddOf(byte[]... tasks) {
    Log<Log.Row<String>> log = new Log<>(ROWS);
    assertTrue(State.restoreAll(List.of(log), List.of(tasks), key -> key.equals(1L)));
    return log.stream().map(row -> row.time).toList();
  }

  @Test
  void mergesSeveralTasksByTimeAndKeepsTheOrderOfOne() {
    assertEquals(List.of(1L, 3L, 5L), oddOf(saved(1, 2, 5), saved(3, 4)));
    assertEquals(List.of(5L, 1L), oddOf(saved(), saved(5, 2, 1)));
  }

  @Test
  void refusesAnotherVersion() {
    StateWriter later = new StateWriter();
    later.each(List.of(3), later::count);
    later.count(0);
    assertFalse(State.restoreAll(List.of(new Log<>(ROWS)), List.of(later.toBytes()), key -> true));
  }
}
