package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Key;

/** A key within one instance of an operator. */
record Scoped(Object instance, Object key) {
  /** What a hash table finds it by. Most operators have only one instance. */
  static Object of(Object instance, Object key) {
    return Key.none().equals(instance) ? key : new Scoped(instance, key);
  }
}
