package cqlgen.runtime.operator;

import java.io.Serializable;

/** Computes a value, or a whole row, from a row. */
@FunctionalInterface
public interface Expression<T, V> extends Serializable {
  V of(T row);
}
