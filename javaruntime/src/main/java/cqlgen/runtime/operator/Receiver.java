package cqlgen.runtime.operator;

/** One input of an operator. */
@FunctionalInterface
public interface Receiver<T> {
  void onRow(T row, long time);
}
