package cqlgen.runtime.operator;

import java.io.Serializable;

/** Tells whether a row meets a condition. NULL does not. */
@FunctionalInterface
public interface Condition<T> extends Serializable {
  boolean holds(T row);
}
