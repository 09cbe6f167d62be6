package cqlgen.runtime.storm;

/** A spout or bolt whose rows others can read. */
public interface Stage<T> {
  /** The readers of its rows. */
  Outlet<T> outlet();

  /** Adds a reader after those so far, and returns the Storm stream for it to subscribe to. */
  default String sendTo(Port<T> port) {
    return sendTo(port, outlet().readers.size());
  }

  /** Adds a reader that gets each row after the readers of a lower order. */
  default String sendTo(Port<T> port, int order) {
    return outlet().add(port, order).stream();
  }

  /** Adds a reader after those so far, and returns the Storm stream for it to subscribe to. */
  default String sendTo(SingleInput<T> bolt) {
    return sendTo(bolt.input());
  }

  /** Adds a reader that gets each row after the readers of a lower order. */
  default String sendTo(SingleInput<T> bolt, int order) {
    return sendTo(bolt.input(), order);
  }
}
