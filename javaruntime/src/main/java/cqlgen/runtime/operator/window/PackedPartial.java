package cqlgen.runtime.operator.window;

import cqlgen.runtime.state.Packable;

/** Aggregates that are kept as words, so that a slice needs no object. */
public interface PackedPartial<T, P extends PackedPartial<T, P>> extends Partial<T, P>, Packable {
  /** How many words they take. */
  int words();
}
