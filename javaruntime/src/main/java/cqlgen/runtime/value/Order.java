package cqlgen.runtime.value;

import java.math.BigDecimal;

/** Compares values that are not NULL, where Java's own order is not SQL's. */
final class Order {
  private Order() {}

  static <T extends Comparable<T>> boolean equal(T a, T b) {
    return a instanceof String text ? text.equals(b) : compare(a, b) == 0;
  }

  // The tests cost nothing once the JIT has inlined them into a caller, where the type is known.
  static <T extends Comparable<T>> int compare(T a, T b) {
    if (a instanceof Integer x) {
      return Integer.compare(x, (Integer) b);
    }
    if (a instanceof Long x) {
      return Long.compare(x, (Long) b);
    }
    if (a instanceof Double x) {
      return compareNumbers(x, (Double) b);
    }
    if (a instanceof String x) {
      return compareText(x, (String) b);
    }
    return a instanceof Float x ? compareNumbers(x, (Float) b) : a.compareTo(b);
  }

  /** Orders equal DECIMALs by scale, so that the least and the greatest are definite. */
  static <T extends Comparable<T>> int compareWithScale(T a, T b) {
    int order = compare(a, b);
    return order == 0 && a instanceof BigDecimal x ? x.scale() - ((BigDecimal) b).scale() : order;
  }

  /** Unlike Double.compare, takes -0 for 0. */
  private static int compareNumbers(double a, double b) {
    return a < b ? -1 : a > b ? 1 : 0;
  }

  private static int compareText(String a, String b) {
    int common = Math.min(a.length(), b.length());
    for (int i = 0; i < common; i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return rank(a.charAt(i)) - rank(b.charAt(i));
      }
    }
    return a.length() - b.length();
  }

  /** Surrogates stand for code points above those of all other units. */
  private static int rank(char unit) {
    return Character.isSurrogate(unit) ? unit + 0x10000 : unit;
  }
}
