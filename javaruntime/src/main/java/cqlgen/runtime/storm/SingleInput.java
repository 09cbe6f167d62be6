package cqlgen.runtime.storm;

/** A bolt that has one input. */
public interface SingleInput<T> {
  Port<T> input();
}
