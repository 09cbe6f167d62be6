package bench.siddhi;

import static bench.common.Job.HALF_DAY;

import bench.common.Job;
import bench.common.RowReader;
import bench.common.RowWriter;
import io.siddhi.core.SiddhiAppRuntime;
import io.siddhi.core.SiddhiManager;
import io.siddhi.core.event.Event;
import io.siddhi.core.stream.input.InputHandler;
import io.siddhi.core.stream.output.StreamCallback;
import java.util.ArrayList;
import java.util.List;

/** The workloads on Siddhi, in playback mode, so that the events' times drive its clock. */
public final class Main {
  private static final String STREAMS =
      """
      @app:playback
      define stream Calls (idcaller string, duration int, timestamp long);
      define stream Places (idcaller string, cell int, timestamp long);
      define stream Clock (timestamp long);
      """;

  private static final String FILTER =
      """
      from Calls[duration >= 540]
      select idcaller, duration * 10 + 10 as cost, timestamp insert into Out;
      """;

  // The core has no hopping window, so two tumbling ones run half a day apart.
  private static final String BILLING =
      """
      from Calls#window.timeBatch(1 day, 0)
      select idcaller, sum(duration * 10 + 10) as bill, max(timestamp) as latest
      group by idcaller insert into Out;
      from Calls#window.timeBatch(1 day, 43200000)
      select idcaller, sum(duration * 10 + 10) as bill, max(timestamp) as latest
      group by idcaller insert into Out;
      """;

  private static final String COUNT =
      """
      partition with (idcaller of Calls) begin
        from Calls#window.lengthBatch(100)
        select idcaller, sum(duration) as total, max(duration) as longest insert into Out;
      end;
      """;

  // A join scans the other side's whole window, so the partition serves as its index.
  private static final String JOIN =
      """
      partition with (idcaller of Calls, idcaller of Places) begin
        from Calls#window.externalTime(timestamp, 60 sec) as c
          join Places#window.externalTime(timestamp, 60 sec) as p
          on c.timestamp - p.timestamp < 60000 and p.timestamp - c.timestamp < 60000
        select c.idcaller, c.duration, p.cell, c.timestamp insert into Out;
      end;
      """;

  private static final String ROLLING =
      """
      from Calls#window.externalTime(timestamp, 1 hour)
      select idcaller, count() as calls, sum(duration) as total, timestamp
      group by idcaller having calls >= 15 insert into Out;
      """;

  // A step scans all its waiting matches, so here too the partition serves as an index.
  private static final String PATTERN =
      """
      partition with (idcaller of Calls) begin
        from every a=Calls[duration < %d] -> b=Calls[duration >= 300] within %s
        select a.idcaller, a.timestamp as began, b.timestamp as followed insert into Out;
      end;
      """;

  private static final int BATCH = 256;

  private Main() {}

  public static void main(String[] args) {
    Job.run(args, Main::run);
  }

  private static void run(Job job) throws Exception {
    try (RowWriter out = new RowWriter(job.out())) {
      switch (job.workload()) {
        case "filter" -> sendCalls(start(FILTER, out), job);
        case "billing" -> sendCalls(start(BILLING, out), job);
        case "count" -> sendCalls(start(COUNT, out), job);
        case "rolling" -> sendCallsSingly(start(ROLLING, out), job);
        case "pattern" -> sendCallsSingly(start(PATTERN.formatted(6, "10 min"), out), job);
        case "waiting" -> sendCallsSingly(start(PATTERN.formatted(60, "20 hours"), out), job);
        case "join" -> sendCallsAndPlaces(start(JOIN, out), job);
        default -> throw job.unsupported();
      }
    }
  }

  private static SiddhiAppRuntime start(String queries, RowWriter out) {
    SiddhiAppRuntime app = new SiddhiManager().createSiddhiAppRuntime(STREAMS + queries);
    app.addCallback(
        "Out",
        new StreamCallback() {
          @Override
          public void receive(Event[] rows) {
            for (Event row : rows) {
              out.write(row.getData());
            }
          }
        });
    app.start();
    return app;
  }

  /** Sends calls in batches, which end where one of billing's windows does. */
  private static void sendCalls(SiddhiAppRuntime app, Job job) throws Exception {
    InputHandler calls = app.getInputHandler("Calls");
    List<Event> batch = new ArrayList<>();
    long end = 0;
    for (RowReader row = RowReader.calls(job.calls()); row.next(); ) {
      if (row.time() >= end || batch.size() == BATCH) {
        send(batch, calls);
        end = (row.time() / HALF_DAY + 1) * HALF_DAY;
      }
      batch.add(new Event(row.time(), values(row)));
    }
    send(batch, calls);
    for (long due : new long[] {end, end + HALF_DAY}) {
      app.getInputHandler("Clock").send(due, new Object[] {due});
    }
  }

  private static void send(List<Event> batch, InputHandler stream) throws InterruptedException {
    if (!batch.isEmpty()) {
      stream.send(batch.toArray(new Event[0]));
      batch.clear();
    }
  }

  /** In a batch, Siddhi would keep only the last row of each group. */
  private static void sendCallsSingly(SiddhiAppRuntime app, Job job) throws Exception {
    InputHandler calls = app.getInputHandler("Calls");
    for (RowReader row = RowReader.calls(job.calls()); row.next(); ) {
      calls.send(row.time(), values(row));
    }
  }

  private static void sendCallsAndPlaces(SiddhiAppRuntime app, Job job) throws Exception {
    InputHandler calls = app.getInputHandler("Calls");
    InputHandler places = app.getInputHandler("Places");
    RowReader.merge(
        job,
        row -> calls.send(row.time(), values(row)),
        row -> places.send(row.time(), values(row)));
  }

  private static Object[] values(RowReader row) {
    return new Object[] {row.caller(), row.number(), row.time()};
  }
}
