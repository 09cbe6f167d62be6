package cqlgen.runtime.value;

/** A result that does not fit its type. It drops one row, so it is cheap and has no stack trace. */
public final class Overflow extends RuntimeException {
  private static final long serialVersionUID = 1;

  Overflow(String detail) {
    super(detail, null, false, false);
  }

  static Overflow of(String operation, String type) {
    return new Overflow("the result of " + operation + " does not fit " + type);
  }
}
