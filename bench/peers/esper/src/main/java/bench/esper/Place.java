package bench.esper;

import bench.common.RowReader;

/** A bean, the kind of event that Esper reads fastest. */
public final class Place {
  private final String idcaller;
  private final int cell;
  private final long timestamp;

  Place(RowReader row) {
    idcaller = row.caller();
    cell = row.number();
    timestamp = row.time();
  }

  public String getIdcaller() {
    return idcaller;
  }

  public int getCell() {
    return cell;
  }

  public long getTimestamp() {
    return timestamp;
  }
}
