package cqlgen.runtime.state;

import java.util.List;
import java.util.function.Consumer;

/** What a task saves at a cut itself: its state, with a hole for the entries of each part. */
public record Frame(List<Part> parts) {
  /**
   * One part of the state.
   *
   * @param size how many entries it has
   * @param limit above their numbers
   * @param bytes null if it consists of entries
   */
  public record Part(int version, int size, int limit, byte[] bytes) {}

  /** The blocks of some sweeps, from a whole one on and oldest first. They are read twice. */
  @FunctionalInterface
  public interface Blocks<X extends Exception> {
    void forEach(Consumer<byte[]> reader) throws X;
  }

  @FunctionalInterface
  private interface Visitor {
    void visit(int part, int number, int from, int length);
  }

  public static final Codec<Frame> CODEC = codec();

  private static Codec<Frame> codec() {
    Codec<List<Part>> parts =
        new Codec<Part>(
                (part, out) -> {
                  out.count(part.version);
                  out.count(part.size);
                  out.count(part.limit);
                  out.bytes(part.bytes);
                },
                in -> new Part(in.count(), in.count(), in.count(), in.bytes()))
            .list();
    return new Codec<>(
        (frame, out) -> parts.write(frame.parts, out), in -> new Frame(parts.read(in)));
  }

  /** How many entries all parts have. */
  public long size() {
    return parts.stream().mapToLong(Part::size).sum();
  }

  /** Fills each hole with the last record of each number, which gives what a task restores. */
  public <X extends Exception> byte[] fill(Blocks<X> blocks) throws X {
    int[][] places = parts.stream().map(part -> new int[part.limit + 1]).toArray(int[][]::new);
    blocks.forEach(
        block -> visit(block, (part, number, from, length) -> places[part][number] = length));
    byte[] whole = layOut(places);
    blocks.forEach(
        block ->
            visit(
                block,
                (part, number, from, length) -> {
                  // An earlier record of the same length is written over by the last.
                  int place = places[part][number];
                  if (length == places[part][number + 1] - place) {
                    System.arraycopy(block, from, whole, place, length);
                  }
                }));
    return whole;
  }

  /** Turns the lengths of entries into their places, and writes all that lies around them. */
  private byte[] layOut(int[][] places) {
    StateWriter out = new StateWriter();
    out.each(parts, part -> out.count(part.version));
    for (int i = 0; i < places.length; i++) {
      Part part = parts.get(i);
      if (part.bytes == null) {
        out.count(part.size);
        out.leaveRoom(placeAll(places[i], part.size, out.size()));
      } else {
        out.append(part.bytes);
      }
    }
    return out.toBytes();
  }

  /** Returns the bytes that the entries take. */
  private static int placeAll(int[] lengths, int size, int start) {
    int place = start;
    int found = 0;
    for (int number = 0; number < lengths.length; number++) {
      int length = lengths[number];
      lengths[number] = place;
      place = Math.addExact(place, length);
      found += length == 0 ? 0 : 1;
    }
    if (found != size) {
      throw new IllegalStateException("saved state has " + found + " of " + size + " entries");
    }
    return place - start;
  }

  private void visit(byte[] block, Visitor visitor) {
    StateReader in = new StateReader(block);
    int part = in.count();
    int limit = parts.get(part).limit;
    int number = 0;
    while (in.hasMore()) {
      number += in.count();
      int length = in.count();
      int from = in.skip(length);
      if (number < limit) {
        visitor.visit(part, number, from, length);
      }
    }
  }
}
