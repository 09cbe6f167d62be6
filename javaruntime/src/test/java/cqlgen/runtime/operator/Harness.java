package cqlgen.runtime.operator;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Drives an operator one step at a time, and checks what each step yields. */
final class Harness implements Output<Object> {
  record Event(String key, Long value) {}

  final Operator operator;
  final Holds holds = new Holds();
  private final List<String> yielded = new ArrayList<>();
  private long round;

  Harness(Function<Output<Object>, Operator> opener) {
    operator = opener.apply(this);
  }

  /** Each event is a round of its own, numbered by its time. */
  @SuppressWarnings("unchecked")
  Harness push(int input, long time, String key, Long value) {
    round = time;
    operator.advanceTo(time);
    ((Receiver<Event>) operator.inputs().get(input)).onRow(new Event(key, value), time);
    return this;
  }

  Harness push(long time, String key, long value) {
    return push(0, time, key, value);
  }

  Harness advanceTo(long time) {
    operator.advanceTo(time);
    return this;
  }

  void want(String... rows) {
    assertEquals(List.of(rows), yielded);
    yielded.clear();
  }

  @Override
  public void emit(Object row) {
    yielded.add(row.toString());
  }

  @Override
  public void overflow(String detail) {
    yielded.add("overflow");
  }

  @Override
  public void malformed(String reason) {
    yielded.add("malformed");
  }

  @Override
  public void timer(long deadline, byte[] sortableKey) {}

  @Override
  public byte[] arrival() {
    return new byte[0];
  }

  @Override
  public Holds.Hold hold() {
    return holds.take(round);
  }
}
