package cqlgen.runtime.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class FileMarkTest {
  private static String written(long length, String before, String now) {
    FileMark mark = new FileMark("out.csv", length, 0, before.getBytes(UTF_8));
    return new String(mark.toWrite(now.getBytes(UTF_8)), UTF_8);
  }

  @Test
  void onlyAChangedHeaderIsWrittenAndAByteOrderMarkOnlyAtTheStart() {
    assertEquals("", written(9, "\ufeffa\n", "\ufeffa\n"));
    assertEquals("b\n", written(9, "a\n", "b\n"));
    assertEquals("b\n", written(9, "\ufeffa\n", "\ufeffb\n"));
    assertEquals("\ufeffb\n", written(0, "", "\ufeffb\n"));
  }
}
