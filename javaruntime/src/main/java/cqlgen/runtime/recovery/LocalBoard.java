package cqlgen.runtime.recovery;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The board of a run whose workers all live in this JVM. */
public final class LocalBoard implements Board {
  private final Map<Long, String> alarms = new ConcurrentHashMap<>();
  private final Map<Integer, Long> claims = new ConcurrentHashMap<>();
  private volatile Orders latest;

  @Override
  public Orders orders() {
    return latest;
  }

  @Override
  public void post(Orders orders) {
    latest = orders;
  }

  @Override
  public void raiseAlarm(long epoch, String reason) {
    alarms.putIfAbsent(epoch, reason);
  }

  @Override
  public String alarm(long epoch) {
    return alarms.get(epoch);
  }

  @Override
  public boolean claim(int task, long epoch) {
    return !Long.valueOf(epoch).equals(claims.put(task, epoch));
  }

  @Override
  public boolean isAskedToStop() {
    return false;
  }
}
