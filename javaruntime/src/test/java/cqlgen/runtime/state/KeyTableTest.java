package cqlgen.runtime.state;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyTableTest {
  /** Around the longest that lies in its record, and with equal hashes among the others. */
  private static Object text(Random random) {
    String[] parts = {"", "\0", "a", "Aa", "BB", "\u007f", "\u00e9", "\u0161", "1234567"};
    StringBuilder text = new StringBuilder();
    random.ints(random.nextInt(6), 0, parts.length).forEach(part -> text.append(parts[part]));
    return text.toString();
  }

  @Test
  void findsAndSortsKeysOfEveryKindAsTheyComeAndGo() {
    List<Function<Random, Object>> kinds =
        List.of(
            KeyTableTest::text,
            random -> random.nextInt(3000) - 1500,
            random -> (long) random.nextInt(100) << random.nextInt(64),
            random -> Key.of(random.nextInt(50), random.nextInt(50) / 2.0));
    for (Function<Random, Object> kind : kinds) {
      Random random = new Random(1);
      KeyTable table = new KeyTable(1, 0);
      Map<Object, Integer> ids = new HashMap<>();
      for (int wave = 0; wave < 6; wave++) {
        List<Object> keys = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
          keys.add(i % 500 == 0 ? null : kind.apply(random));
        }
        add(keys, table, ids);
        checkOrder(table, ids);
        for (Object key : new ArrayList<>(ids.keySet())) {
          if (random.nextInt(wave % 2 == 0 ? 2 : 100) > 0) {
            table.remove(ids.remove(key));
            assertEquals(Slab.NONE, table.find(key));
          }
        }
        ids.forEach((key, id) -> assertEquals(id, table.find(key)));
      }
    }
  }

  private static void add(List<Object> keys, KeyTable table, Map<Object, Integer> ids) {
    table.expect(keys::get, 0, keys.size());
    for (int i = 0; i < keys.size(); i++) {
      assertEquals(ids.getOrDefault(keys.get(i), Slab.NONE), table.findExpected(i));
      if (!ids.containsKey(keys.get(i))) {
        int id = table.addSought();
        assertEquals(0, table.records.get(id, KeyTable.FIRST_WORD));
        table.records.set(id, KeyTable.FIRST_WORD, -1);
        ids.put(keys.get(i), id);
      }
    }
  }

  private static void checkOrder(KeyTable table, Map<Object, Integer> ids) {
    Slab records = table.records;
    assertEquals(
        ids.keySet().stream()
            .sorted(Comparator.comparing(Key::sortable, Arrays::compareUnsigned))
            .toList(),
        IntStream.iterate(records.next(Slab.NONE), id -> id != Slab.NONE, records::next)
            .mapToObj(table::handle)
            .sorted()
            .map(handle -> table.key(handle.id))
            .toList());
  }
}
