package cqlgen.runtime.recovery;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The board of a run whose workers all live in this JVM. */
public final class LocalBoard implements Board {
  private final Map<Long, String> alarms = new ConcurrentHashMap<>();
  private final Map<Integer, Long> claims = new ConcurrentHashMap<>();
  private final Map<String, byte[]> receipts = new ConcurrentHashMap<>();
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
  public boolean hasClaimed(int task, long epoch) {
    return Long.valueOf(epoch).equals(claims.get(task));
  }

  @Override
  public void leave(String promise, byte[] receipt) {
    receipts.put(promise, receipt);
  }

  @Override
  public byte[] collect(String promise) {
    return receipts.remove(promise);
  }

  @Override
  public boolean isAskedToStop() {
    return false;
  }
}
