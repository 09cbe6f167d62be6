package cqlgen.runtime.round;

import java.util.Arrays;
import java.util.List;

/**
 * The input record at each position of a round. It goes straight from the clock to where rejects
 * are reported, so events need not carry their records along.
 */
public final class Origins implements Records {
  static final Origins NONE = new Origins(List.of(), 0);

  private final List<String> streams;
  private final int[] sources;
  private final Records[] records;
  private final int[] indexes;
  private int size;

  Origins(List<String> streams, int capacity) {
    this.streams = streams;
    sources = new int[capacity];
    records = new Records[capacity];
    indexes = new int[capacity];
  }

  void add(int source, Records from, int index) {
    sources[size] = source;
    records[size] = from;
    indexes[size++] = index;
  }

  public int size() {
    return size;
  }

  /** Names the record behind an operator's reject, unless a timer was. */
  public Reject complete(Reject reject, int position) {
    if (reject.cause() != null || position == Batch.TIMER) {
      return reject;
    }
    return new Reject(
        streams.get(sources[position]), reject.kind(), reject.reason(), cause(position));
  }

  @Override
  public long line(int position) {
    return records[position].line(indexes[position]);
  }

  @Override
  public String text(int position) {
    return records[position].text(indexes[position]);
  }

  void write(boolean withTexts, WireWriter out) {
    Codec.TEXT.list().write(streams, out);
    out.number(size);
    for (int i = 0; i < size && streams.size() > 1; i++) {
      out.number(sources[i]);
    }
    SentRecords.write(this, size, withTexts, out);
  }

  static Origins read(boolean withTexts, WireReader in) {
    Origins origins = new Origins(Codec.TEXT.list().read(in), in.count());
    origins.size = origins.sources.length;
    if (origins.streams.size() > 1) {
      Arrays.setAll(origins.sources, i -> in.count());
    }
    Arrays.fill(origins.records, new SentRecords(in, origins.size, withTexts));
    Arrays.setAll(origins.indexes, i -> i);
    return origins;
  }
}
