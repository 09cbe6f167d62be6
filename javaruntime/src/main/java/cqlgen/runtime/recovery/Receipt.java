package cqlgen.runtime.recovery;

import cqlgen.runtime.state.Codec;

/**
 * Says that what a task had left to write after a cut is on disk, and what that took. The times are
 * in nanoseconds.
 *
 * @param isWhole whether it has added to no earlier file
 * @param pause the longest that it kept the task from a round
 * @param gap the longest round meanwhile, with its wait
 * @param took from the cut until now
 */
record Receipt(long bytes, boolean isWhole, long pause, long gap, long took) {
  static final Receipt NOTHING = new Receipt(0, true, 0, 0, 0);

  static final Codec<Receipt> CODEC =
      new Codec<>(
          (receipt, out) -> {
            out.number(receipt.bytes);
            out.flag(receipt.isWhole);
            out.number(receipt.pause);
            out.number(receipt.gap);
            out.number(receipt.took);
          },
          in -> new Receipt(in.number(), in.flag(), in.number(), in.number(), in.number()));

  Receipt and(Receipt other) {
    return new Receipt(
        bytes + other.bytes,
        isWhole && other.isWhole,
        Math.max(pause, other.pause),
        Math.max(gap, other.gap),
        Math.max(took, other.took));
  }
}
