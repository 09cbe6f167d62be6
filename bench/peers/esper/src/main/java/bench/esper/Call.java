package bench.esper;

import bench.common.RowReader;

/** A bean, the kind of event that Esper reads fastest. */
public final class Call {
  private final String idcaller;
  private final int duration;
  private final long timestamp;

  Call(RowReader row) {
    idcaller = row.caller();
    duration = row.number();
    timestamp = row.time();
  }

  public String getIdcaller() {
    return idcaller;
  }

  public int getDuration() {
    return duration;
  }

  public long getTimestamp() {
    return timestamp;
  }
}
