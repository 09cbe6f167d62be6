package cqlgen.runtime.storm;

import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.policy.IWaitStrategy;

/**
 * How an idle executor waits. Storm wakes nobody, so executors poll. Sleeping for about as long as
 * it has been idle keeps a busy topology moving, and a quiet one off the processor.
 */
public final class BackoffWait implements IWaitStrategy {
  private static final long FIRST_NANOS = 250_000;
  private static final long LONGEST_NANOS = 6_000_000;
  private static final int DOUBLINGS = 5;

  @Override
  public void prepare(Map<String, Object> conf, WaitSituation situation) {}

  @Override
  public int idle(int times) throws InterruptedException {
    LockSupport.parkNanos(Math.min(FIRST_NANOS << times, LONGEST_NANOS));
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    return Math.min(times + 1, DOUBLINGS);
  }
}
