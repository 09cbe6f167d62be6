package cqlgen.runtime.value;

/** Checks that results fit their types, and throws {@link Overflow} where they do not. */
final class Fit {
  private Fit() {}

  static int toInt(long result, String operation) {
    if ((int) result != result) {
      throw Overflow.of(operation, "INTEGER");
    }
    return (int) result;
  }

  static float finite(float result, String operation) {
    if (!Float.isFinite(result)) {
      throw Overflow.of(operation, "REAL");
    }
    return result;
  }

  static double finite(double result, String operation) {
    if (!Double.isFinite(result)) {
      throw Overflow.of(operation, "DOUBLE");
    }
    return result;
  }

  static double defined(double result, String function) {
    if (!Double.isFinite(result)) {
      throw new Overflow("the result of " + function + " is not a finite number");
    }
    return result;
  }

  // Math.addExact and its like would fill in a stack trace for each rejected row.
  static long add(long a, long b) {
    return unless((a + b < a) != (b < 0), a + b, "+");
  }

  static long subtract(long a, long b) {
    return unless((a - b > a) != (b < 0), a - b, "-");
  }

  static long multiply(long a, long b) {
    return unless(Math.multiplyHigh(a, b) != (a * b) >> 63, a * b, "*");
  }

  static long negate(long x, String operation) {
    return unless(x == Long.MIN_VALUE, -x, operation);
  }

  private static long unless(boolean wrapped, long result, String operation) {
    if (wrapped) {
      throw Overflow.of(operation, "BIGINT");
    }
    return result;
  }
}
