package cqlgen.runtime.value;

import cqlgen.runtime.state.Packable;
import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;

/**
 * A sum that is exactly high + low + rest. The two doubles hold about 106 bits, which is enough for
 * most data. When it is not, or they would overflow, they move into rest and start again.
 */
final class ExactSum implements Savable, Packable {
  static final int WORDS = 2;

  private double high;
  private double low;

  /** Null for 0. */
  private Dyadic rest;

  void add(double x) {
    double carry = lost(high, x);
    // After an overflow, what is lost is NaN.
    if (lost(low, carry) == 0) {
      high += x;
      low += carry;
    } else {
      rest = exact();
      high = x;
      low = 0;
    }
  }

  void merge(ExactSum other) {
    add(other.high);
    add(other.low);
    if (other.hasSpilled()) {
      spill(other.rest);
    }
  }

  void spill(Dyadic x) {
    rest = hasSpilled() ? rest.plus(x) : x;
  }

  /** Goes back to two doubles if they suffice, so that an outlier slows a sum only while in it. */
  void settle() {
    if (!hasSpilled()) {
      return;
    }
    Dyadic total = exact();
    double first = total.rounded();
    if (Double.isFinite(first)) {
      Dyadic remainder = total.plus(Dyadic.of(-first));
      double second = remainder.rounded();
      if (remainder.plus(Dyadic.of(-second)).mantissa().signum() == 0) {
        high = first;
        low = second;
        rest = null;
      }
    }
  }

  boolean hasSpilled() {
    return rest != null;
  }

  @Override
  public int pack(long[] words, int start) {
    words[start] = Double.doubleToRawLongBits(high);
    words[start + 1] = Double.doubleToRawLongBits(low);
    return start + WORDS;
  }

  @Override
  public int unpack(long[] words, int start) {
    high = Double.longBitsToDouble(words[start]);
    low = Double.longBitsToDouble(words[start + 1]);
    rest = null;
    return start + WORDS;
  }

  @Override
  public boolean fits() {
    return !hasSpilled();
  }

  @Override
  public void save(StateWriter state) {
    state.number(Double.doubleToRawLongBits(high));
    state.number(Double.doubleToRawLongBits(low));
    state.flag(hasSpilled());
    if (hasSpilled()) {
      state.integer(rest.mantissa());
      state.number(rest.exponent());
    }
  }

  @Override
  public void restore(StateReader state) {
    high = Double.longBitsToDouble(state.number());
    low = Double.longBitsToDouble(state.number());
    if (state.flag()) {
      rest = new Dyadic(state.integer(), (int) state.number());
    }
  }

  Dyadic exact() {
    Dyadic total = Dyadic.of(high).plus(Dyadic.of(low));
    return hasSpilled() ? total.plus(rest) : total;
  }

  double rounded() {
    return hasSpilled() ? exact().rounded() : high + low;
  }

  /** What {@link #rounded} leaves out of a sum that has not spilled. */
  double roundingError() {
    return lost(high, low);
  }

  /** What rounding takes from a + b, by Knuth's method. */
  static double lost(double a, double b) {
    double sum = a + b;
    double fromB = sum - a;
    return a - (sum - fromB) + (b - fromB);
  }
}
