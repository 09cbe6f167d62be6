package cqlgen.runtime.state;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class StateWriterTest {
  private static final Key EVERY_TYPE =
      Key.of(
          null,
          true,
          (byte) -1,
          (short) 2,
          300,
          Long.MIN_VALUE,
          1.5f,
          -0.0,
          "\u00e9",
          new BigDecimal("1E+3"),
          Key.none());

  /** Checkpoints of format 1 hold these bytes. */
  private static final String SAVED =
      "4b0216"
          + "00"
          + "5a0202"
          + "420201"
          + "530204"
          + "49035802"
          + "4c09ffffffffffffffff"
          + "46050000807f"
          + "4409ffffffffffffffff"
          + "540204c3a9"
          + "4e0205020201"
          + "4b01";

  @Test
  void writesFormatOne() {
    StateWriter state = new StateWriter();
    state.value(EVERY_TYPE);
    assertEquals(SAVED, HexFormat.of().formatHex(state.toBytes()));
  }

  @Test
  void readsFormatOneWithTheSameClassesAndScales() {
    StateReader state = new StateReader(HexFormat.of().parseHex(SAVED));
    assertEquals(EVERY_TYPE, state.value());
    assertTrue(state.isAtEnd());
  }
}
