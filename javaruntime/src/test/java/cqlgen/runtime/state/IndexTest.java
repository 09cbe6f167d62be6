package cqlgen.runtime.state;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IndexTest {
  @Test
  void agreesWithAHashMapAsItGrowsAndShrinks() {
    Index<Table.Entry<Long>> index = new Index<>();
    Map<Long, Table.Entry<Long>> model = new HashMap<>();
    Random random = new Random(5);
    for (int step = 0; step < 200_000; step++) {
      // Four keys share each hash.
      Long key =
          step % 1000 == 0
              ? null
              : Long.valueOf(random.nextInt(4) * 0x1_0000_0001L ^ random.nextInt(1000) << 2);
      boolean growing = step / 40_000 % 2 == 0;
      assertSame(model.get(key), index.get(key));
      if (growing && !model.containsKey(key)) {
        model.put(key, new Table.Entry<>(key));
        index.add(model.get(key));
      } else if (!growing) {
        index.remove(Objects.requireNonNullElse(model.remove(key), new Table.Entry<>(key)));
      }
    }
    assertEquals(model.size(), index.stream().count());
  }
}
