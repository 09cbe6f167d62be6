package cqlgen.runtime.operator;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.HashMap;
import java.util.Random;
import org.junit.jupiter.api.Test;

class GroupsTest {
  private static final class Nothing implements Partial<Long, Nothing> {
    @Override
    public void add(Long row) {}

    @Override
    public void merge(Nothing later) {}

    @Override
    public void save(StateWriter state) {}

    @Override
    public void restore(StateReader state) {}
  }

  @Test
  void agreesWithAHashMapAsItGrowsAndShrinks() {
    Aggregation<Long, Long, Nothing, Long> aggregation =
        new Aggregation<>(row -> row, Nothing::new, (w, total) -> w.key());
    Groups<Long, Long, Nothing> groups = new Groups<>();
    java.util.Map<Long, Group<Long, Long, Nothing>> model = new HashMap<>();
    Random random = new Random(5);
    for (int step = 0; step < 200_000; step++) {
      // Four keys share each hash.
      Long key =
          step % 1000 == 0
              ? null
              : Long.valueOf(random.nextInt(4) * 0x1_0000_0001L ^ random.nextInt(1000) << 2);
      boolean growing = step / 40_000 % 2 == 0;
      assertSame(model.get(key), groups.get(key));
      if (growing && !model.containsKey(key)) {
        model.put(key, new Group<>(key, aggregation));
        groups.add(model.get(key));
      } else if (!growing && model.remove(key) != null) {
        groups.remove(key);
      }
      groups.fetch(i -> key, 0, 1);
    }
    assertEquals(model.size(), groups.stream().count());
  }
}
