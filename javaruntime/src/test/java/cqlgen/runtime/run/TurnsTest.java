package cqlgen.runtime.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class TurnsTest {
  private static final List<String> CLOCKS = List.of("a", "b", "c");

  private static String released(Turns turns) {
    StringBuilder lines = new StringBuilder();
    turns.release(false, line -> lines.append(new String(line, UTF_8)));
    return lines.toString();
  }

  @Test
  void laterPartsWaitAcrossACheckpointButLiveOnesNever() {
    Turns before = new Turns(CLOCKS, List.of());
    List.of("c", "live", "b", "a").forEach(clock -> before.add(clock, clock.getBytes(UTF_8)));
    before.ended("b");
    assertEquals("alive", released(before));

    Turns after = new Turns(CLOCKS, before.save());
    after.ended("b");
    assertEquals("", released(after));
    after.ended("a");
    assertEquals("bc", released(after));
  }
}
