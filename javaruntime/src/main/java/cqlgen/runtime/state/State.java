package cqlgen.runtime.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * One part of what an operator remembers. A task saves the versions of all its operator's parts,
 * and then the parts themselves.
 */
public interface State {
  /**
   * Rises whenever the bytes change. A part that an operator gains comes last, and its version 1
   * has no bytes.
   */
  int version();

  /**
   * Null unless it consists of entries. Those are saved only when they have changed, and are
   * restored from a count and then all of them, in any order.
   */
  default Entries entries() {
    return null;
  }

  /** Writes a part that has no entries. Events wait for this, so it must be small. */
  default void save(StateWriter out) {}

  /**
   * Takes this task's share of what one task of an earlier run saved.
   *
   * @param owns whether rows with a key now come to this task
   */
  void restore(StateReader in, Predicate<Object> owns);

  /** Is like {@link #restore} for the bytes of another version, and tells whether it knows that. */
  default boolean restoreOther(int version, StateReader in, Predicate<Object> owns) {
    return false;
  }

  /** Follows the last {@link #restore}. */
  default void settle() {}

  /** Has the changes of one task noted, so that it can be saved. It must still be empty. */
  static void trackAll(List<State> states) {
    states.stream().map(State::entries).filter(Objects::nonNull).forEach(Entries::track);
  }

  /** Restores from what any number of tasks saved, and tells whether all of that fitted. */
  static boolean restoreAll(List<State> states, List<byte[]> tasks, Predicate<Object> owns) {
    for (byte[] saved : tasks) {
      StateReader in = new StateReader(saved);
      List<Integer> versions = new ArrayList<>();
      in.each(() -> versions.add(in.count()));
      if (versions.size() > states.size()) {
        return false;
      }
      for (int i = 0; i < states.size(); i++) {
        State state = states.get(i);
        int version = i < versions.size() ? versions.get(i) : 1;
        if (version == state.version()) {
          state.restore(in, owns);
        } else if (!state.restoreOther(version, in, owns)) {
          return false;
        }
      }
      if (!in.isAtEnd()) {
        return false;
      }
    }
    states.forEach(State::settle);
    return true;
  }
}
