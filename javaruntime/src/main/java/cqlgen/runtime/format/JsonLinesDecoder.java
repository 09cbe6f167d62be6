package cqlgen.runtime.format;

/** Decodes JSON that has an object on each line. */
final class JsonLinesDecoder<T> extends LineDecoder<T> {
  private final ObjectDecoder<T> objects;

  JsonLinesDecoder(Target target, ObjectDecoder<T> objects) {
    super(target);
    this.objects = objects;
  }

  @Override
  int decodeRecord(Window window, boolean wholeLine, Values values, Chunk<T> chunk) {
    int end = Lines.end(window.bytes, window.start, window.end);
    if (end - window.start > Limits.RECORD
        || !Lines.isBlank(window.bytes, window.start, end, ' ')) {
      objects.decode(window.bytes, window.start, end, window.line, chunk);
    }
    return end;
  }
}
