package cqlgen.runtime.storm;

import cqlgen.runtime.round.Segment;

/** Takes a spout's segments to the clock, which is the spout itself or a bolt. */
interface Pump<T> {
  /** Whether a partition may be read further, given the cap on unacked messages. */
  boolean hasRoom(int partition);

  void take(Segment<T> segment);

  /**
   * Notes how many checkpoints have been asked for, unless the clock is a bolt, which sees to it.
   */
  default void requested(long checkpoints) {}

  /** Sends whatever is due, and tells whether there was anything. */
  boolean flush();

  /** Sends an empty message past the cap, so that the loss of an earlier one shows as a gap. */
  void probe();
}
