package cqlgen.runtime.state;

/** Aggregates that can be put in a checkpoint. */
public interface Savable {
  void save(StateWriter state);

  /** Reads what was saved into one that is still empty. */
  void restore(StateReader state);
}
