package cqlgen.runtime.state;

/**
 * Aggregates that can lie in some words of a {@link Slab}. Words that are all zero stand for empty
 * ones. Both methods return where the words end.
 */
public interface Packable {
  /** Writes them, which {@link #fits} must allow. */
  int pack(long[] words, int start);

  /** Becomes what was packed, whatever it was before. */
  int unpack(long[] words, int start);

  /** Whether the words can hold all that it now has. */
  default boolean fits() {
    return true;
  }
}
