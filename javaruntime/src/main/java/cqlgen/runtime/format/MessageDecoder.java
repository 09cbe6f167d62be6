package cqlgen.runtime.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import cqlgen.runtime.format.Splitter.Split;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Decodes messages that each hold one record: a JSON object, or a CSV row by position. Like blank
 * lines, blank messages are skipped. It is for one thread.
 */
public final class MessageDecoder<T> {
  private static final byte[] BYTE_ORDER_MARK = Transcoder.BYTE_ORDER_MARK.getBytes(UTF_8);

  private final Schema<T> schema;
  private final String name;
  private final ObjectDecoder<T> objects;

  /** Null unless the input has a serde. */
  private final SerdeDecoder<T> declared;

  private final Values values;
  private final List<Layout> layouts = new ArrayList<>();
  private final List<String> notices = new ArrayList<>();
  private final Bytes text = new Bytes();
  private Chunk<T> chunk;
  private boolean noticed;

  public MessageDecoder(Schema<T> schema, ReadOptions options) {
    this.schema = schema;
    name = options.name();
    Target target = new Target(schema.columns(), options);
    objects = new ObjectDecoder<>(schema, target);
    declared = options.serde() == null ? null : new SerdeDecoder<>(schema, target, options.serde());
    values = new Values(target);
    for (char separator : (target.attributes > 1 ? Layout.SEPARATORS : ",").toCharArray()) {
      layouts.add(Layout.byPosition(target, separator));
    }
    chunk = new Chunk<>(name, 0);
  }

  /**
   * Decodes a message, which it does not keep, and which may be null. The line is what rejects call
   * it.
   */
  public void add(byte[] message, long line) {
    if (message == null) {
      return;
    }
    int start = text.size();
    byte[] bytes = text.append(toUtf8(message)).array();
    int end = text.size();
    if (Arrays.equals(
        bytes,
        start,
        Math.min(start + BYTE_ORDER_MARK.length, end),
        BYTE_ORDER_MARK,
        0,
        BYTE_ORDER_MARK.length)) {
      start += BYTE_ORDER_MARK.length;
    }
    while (end > start && Lines.isEnd(bytes[end - 1])) {
      end--;
    }
    int first = Lines.skipJsonSpaces(bytes, start, end);
    if (end - start > Limits.RECORD) {
      chunk.rejectLong(bytes, start, line);
    } else if (declared != null) {
      declared.decode(bytes, start, end, line, chunk);
    } else if (first < end && bytes[first] == '{') {
      objects.decode(bytes, start, end, line, chunk);
    } else if (first < end) {
      decodeRow(bytes, start, end, line);
    }
  }

  /** Returns the records that were added since it was last called. */
  public Chunk<T> take() {
    Chunk<T> taken = chunk.finish(text.toByteArray(), 0, notices);
    text.reset();
    chunk = new Chunk<>(name, taken.size());
    return taken;
  }

  /**
   * Returns the attributes that no JSON record has had, if there was any. Any thread may call it.
   */
  public List<String> unseen() {
    return objects.unseen();
  }

  private byte[] toUtf8(byte[] message) {
    if (Transcoder.utf8End(message, 0, message.length) == message.length) {
      return message;
    }
    if (!noticed) {
      noticed = true;
      notices.add(name + ": messages that are not valid UTF-8 are read as Windows-1252");
    }
    StringBuilder converted = new StringBuilder();
    for (byte b : message) {
      converted.append(Transcoder.fromWindows1252(b));
    }
    return converted.toString().getBytes(UTF_8);
  }

  /**
   * Takes the first separator under which the record fits. If there is none, the problem is that
   * under the first which gives the right number of cells, or else under the comma.
   */
  private void decodeRow(byte[] bytes, int start, int end, long line) {
    String firstProblem = null;
    boolean countWasRight = false;
    for (Layout layout : layouts) {
      if (Lines.isBlank(bytes, start, end, layout.separator)) {
        return;
      }
      Split split = new Splitter(layout.separator, layout.width).split(bytes, start, end, true);
      String problem =
          split.problem() == null && split.end() < end
              ? "the message holds more than one row"
              : split.problem();
      boolean countIsRight = problem == null && layout.checkCount(split.cells()) == null;
      if (problem == null && (problem = layout.fill(split.cells(), values)) == null) {
        chunk.add(schema.read(values), values, start, end, line);
        return;
      }
      if (firstProblem == null || countIsRight && !countWasRight) {
        firstProblem = problem;
        countWasRight = countIsRight;
      }
    }
    chunk.reject(firstProblem, start, end, line);
  }
}
