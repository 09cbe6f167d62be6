package cqlgen.runtime.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class VectorsTest {
  @TestFactory
  Stream<DynamicTest> reading() throws IOException {
    return Vector.load("reading.json").stream()
        .map(v -> dynamicTest(v.text("name"), () -> checkReading(v)));
  }

  @TestFactory
  Stream<DynamicTest> writing() throws IOException {
    return Vector.load("writing.json").stream()
        .map(v -> dynamicTest(v.text("name"), () -> checkWriting(v)));
  }

  private static void checkReading(Vector v) {
    List<byte[]> messages = v.list("messages").stream().map(text -> text.getBytes(UTF_8)).toList();
    byte[] input = messages.isEmpty() ? v.input() : new byte[0];
    for (boolean usual : new boolean[] {true, false}) {
      int blockSize = usual ? 256 << 10 : 1 + input.length / 20;
      Transcript got =
          messages.isEmpty()
              ? Transcript.read(input, v.schema(), v.options(), blockSize, usual)
              : Transcript.ofMessages(messages, v.schema(), v.options(), !usual);
      assertEquals(v.list("want"), got.outcome(), v.text("name"));
    }
  }

  private static void checkWriting(Vector v) throws IOException {
    for (String style : List.of("csv", "excel", "jsonl")) {
      Encoder<Object[]> encoder =
          new Encoder<>(v.schema(), Style.parse(style).orElseThrow(), v.text("stream"));
      Bytes got = new Bytes();
      encoder.header(got);
      var reader =
          new ChunkReader<>(
              new ByteArrayInputStream(v.text("rows").getBytes(UTF_8)), v.schema(), v.options());
      for (Chunk<Object[]> chunk; (chunk = reader.next()) != null; ) {
        for (int i = 0; i < chunk.size(); i++) {
          encoder.row(chunk.row(i), got);
        }
      }
      assertEquals(v.text(style), got.toString(), v.text("name"));
    }
  }
}
