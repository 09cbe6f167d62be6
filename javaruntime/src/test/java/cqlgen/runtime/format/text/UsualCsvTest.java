package cqlgen.runtime.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cqlgen.runtime.format.Chunk;
import cqlgen.runtime.format.ChunkReader;
import cqlgen.runtime.format.ReadOptions;
import cqlgen.runtime.format.Schema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class UsualCsvTest {
  private static final Schema<Object[]> SCHEMA =
      TestSchemas.parse("id VARCHAR(6), n INTEGER, x DOUBLE, note VARCHAR, at BIGINT, ok BOOLEAN");

  /** Two of them are a character in UTF-8 and a byte that is none. */
  private static final String[] ODD_CELLS = {
    "",
    " ",
    " 1",
    "1 ",
    "-1",
    "+1",
    "1.0",
    "1e2",
    "1:",
    "/1",
    "NA",
    "!",
    "toolong",
    "a\"b",
    "\"",
    "\"7\"",
    "\"a,b\"",
    "\"a\n1,2\"",
    "\"a\"\"\"",
    "\t",
    "a\0",
    "\u00c3\u00a9",
    "\u00ff",
    ",",
    "\n",
    "\r",
    "2147483648",
    "1234567x9",
    "x23456789",
    "12345678901234567",
    "9223372036854775808"
  };

  private static String cell(String name, Random random) {
    return switch (name) {
      case "n" -> Integer.toString(random.nextInt() >>> 1 + random.nextInt(31));
      case "at", "_time" -> Long.toString(random.nextLong() >>> 11 + random.nextInt(53));
      case "x" -> Double.toString(random.nextInt(1000) / 8.0);
      case "ok" -> Boolean.toString(random.nextBoolean());
      default -> "k" + random.nextInt(99_999);
    };
  }

  /** One cell in {@code rarity} is odd. */
  private static byte[] file(String header, String ending, int rarity, Random random) {
    StringBuilder text = new StringBuilder(header).append(ending);
    for (int line = 0; line < 1500; line++) {
      List<String> cells = new ArrayList<>();
      for (String name : header.split(",")) {
        boolean isOdd = random.nextInt(rarity) == 0;
        cells.add(isOdd ? ODD_CELLS[random.nextInt(ODD_CELLS.length)] : cell(name, random));
      }
      text.append(String.join(",", cells)).append(ending);
    }
    return text.toString().getBytes(ISO_8859_1);
  }

  @Test
  void readsWhatTheGeneralPathDoes() {
    Random random = new Random(1);
    boolean[] unused = {false, false, false, true, false, false};
    for (String header : List.of("id,n,x,note,at,ok", "x,at,other,n,ok,id,note,_time", "at")) {
      for (String ending : List.of("\n", "\r\n", "\r")) {
        for (int rarity : new int[] {8, 60, 3000}) {
          byte[] input = file(header, ending, rarity, random);
          String time = header.contains("_time") ? "_time" : "at";
          ReadOptions options = new ReadOptions("in", false, time, rarity == 60 ? unused : null);
          Readout want = Readout.read(input, SCHEMA, options, 1 << 16, false);
          assertEquals(want, Readout.read(input, SCHEMA, options, 1 << 16, true));
          assertEquals(want, Readout.read(input, SCHEMA, options, 999, true));
        }
      }
    }
  }

  @Test
  void skimsTheTimeOfEverySoundRecord() throws IOException {
    byte[] input = file("id,n,x,note,at,ok", "\r\n", 200, new Random(2));
    ReadOptions options = new ReadOptions("in", false, "at", null);
    try (ChunkReader<Object[]> whole = reader(input, options);
        ChunkReader<Object[]> skimmed = reader(input, options)) {
      skimmed.skim();
      for (Chunk<Object[]> want = whole.next(); want != null; want = whole.next()) {
        Chunk<Object[]> got = skimmed.next();
        assertEquals(want.size(), got.size());
        for (int i = 0; i < want.size(); i++) {
          if (want.row(i) != null) {
            assertEquals(
                want.timeKind(i) + " " + want.time(i), got.timeKind(i) + " " + got.time(i));
          }
        }
      }
    }
  }

  private static ChunkReader<Object[]> reader(byte[] input, ReadOptions options) {
    return new TextReader<>(new ByteArrayInputStream(input), SCHEMA, options, 5000, true);
  }
}
