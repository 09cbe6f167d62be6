package cqlgen.runtime.run;

/** Ends a run quietly: whoever read its results has seen enough. */
public final class ClosedPipe extends RunFailure {
  private static final long serialVersionUID = 1L;

  ClosedPipe() {
    super("the reader of an output has gone");
  }
}
