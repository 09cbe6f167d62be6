package cqlgen.runtime.storm;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.task.TopologyContext;

/**
 * Wakes a bolt when a task in the same JVM sends it a tuple. Storm wakes nobody, so without this
 * every idle executor would have to poll, and a few hundred of them would fill a core.
 */
final class Doorbell {
  private record Address(String topology, int task) {}

  private static final Map<Address, Doorbell> ALL = new ConcurrentHashMap<>();
  private static final ThreadLocal<Doorbell> OWN = new ThreadLocal<>();

  /** Tuples that have been announced and not yet taken. Between workers they take a while. */
  private final AtomicInteger onTheWay = new AtomicInteger();

  private volatile Thread owner;

  /** The bell of a task. It rings for nobody if the task is in another JVM. */
  static Doorbell of(TopologyContext context, int task) {
    return ALL.computeIfAbsent(new Address(context.getStormId(), task), address -> new Doorbell());
  }

  /**
   * Has the calling executor rely on its bell, which every one of its senders must be able to ring.
   */
  void answer() {
    owner = Thread.currentThread();
    OWN.set(this);
  }

  /** Follows the emitting of a tuple. */
  void ring() {
    onTheWay.incrementAndGet();
    LockSupport.unpark(owner);
  }

  void taken() {
    onTheWay.decrementAndGet();
  }

  /** Whether the calling executor will be woken for its next tuple. */
  static boolean willRing() {
    Doorbell own = OWN.get();
    return own != null && own.onTheWay.get() <= 0;
  }
}
