package cqlgen.runtime.database;

/** A failure that ends the run. Its message is complete and holds no password. */
public final class DatabaseException extends RuntimeException {
  private static final long serialVersionUID = 1;

  DatabaseException(String message) {
    super(message);
  }
}
