package bench.esper;

import static bench.common.Job.HALF_DAY;

import bench.common.Job;
import bench.common.RowReader;
import bench.common.RowWriter;
import com.espertech.esper.common.client.EPCompiled;
import com.espertech.esper.common.client.EventSender;
import com.espertech.esper.common.client.configuration.Configuration;
import com.espertech.esper.common.client.configuration.runtime.ConfigurationRuntimeThreading;
import com.espertech.esper.compiler.client.CompilerArguments;
import com.espertech.esper.compiler.client.EPCompilerProvider;
import com.espertech.esper.runtime.client.EPEventService;
import com.espertech.esper.runtime.client.EPRuntime;
import com.espertech.esper.runtime.client.EPRuntimeProvider;

/** The workloads on Esper, set up for one thread. */
public final class Main {
  private static final String FILTER =
      """
      @name('out') select idcaller, duration * 10 + 10, timestamp from Call(duration >= 540)
      """;

  // Overlapping contexts keep sums, where a data window would keep a day of events.
  private static final String BILLING =
      """
      create context Daily
        initiated @now and pattern [every timer:interval(12 hours)] terminated after 1 day;
      @name('out') context Daily
        select idcaller, sum(duration * 10L + 10), max(timestamp) from Call group by idcaller
        output snapshot when terminated
      """;

  // A table keeps sums, where #groupwin(idcaller)#length_batch(100) would keep the events.
  private static final String COUNT =
      """
      create table Batches(idcaller string primary key, calls int, total long, longest int);
      on Call c merge Batches b where b.idcaller = c.idcaller
        when not matched
          then insert select idcaller, 1 as calls, duration as total, duration as longest
        when matched and b.calls < 99
          then update set calls = calls + 1, total = total + duration,
            longest = max(longest, duration)
        when matched
          then insert into Hundred select c.idcaller as idcaller, b.total + c.duration as total,
            max(b.longest, c.duration) as longest
          then update set calls = 0, total = 0, longest = 0;
      @name('out') select idcaller, total, longest from Hundred
      """;

  // Each window expires only by its own events, so the distance is tested as well.
  private static final String JOIN =
      """
      @name('out') select c.idcaller, c.duration, p.cell, c.timestamp
        from Call#ext_timed(timestamp, 60 sec) c, Place#ext_timed(timestamp, 60 sec) p
        where c.idcaller = p.idcaller and Math.abs(c.timestamp - p.timestamp) < 60000
      """;

  private static final String ROLLING =
      """
      @name('out') select idcaller, count(*), sum(duration), timestamp
        from Call#ext_timed(timestamp, 1 hour) group by idcaller having count(*) >= 15
      """;

  // The filter has the exact limit, so the clock need only move now and then, to free matches.
  private static final String PATTERN =
      """
      @name('out') select a.idcaller, a.timestamp, b.timestamp from pattern [
        every a=Call(duration < %d)
        -> b=Call(idcaller = a.idcaller, duration >= 300, timestamp <= a.timestamp + %d)
          where timer:within(%d msec)]
      """;

  private static final long MINUTE = 60_000;

  private final Configuration configuration = configuration();
  private final EPRuntime runtime = EPRuntimeProvider.getDefaultRuntime(configuration);
  private final EPEventService events = runtime.getEventService();
  private final EventSender calls = events.getEventSender("Call");
  private final RowWriter out;

  private Main(RowWriter out) {
    this.out = out;
  }

  public static void main(String[] args) {
    Job.run(
        args,
        job -> {
          try (RowWriter out = new RowWriter(job.out())) {
            new Main(out).run(job);
          }
        });
  }

  private static Configuration configuration() {
    Configuration configuration = new Configuration();
    configuration.getCommon().addEventType(Call.class);
    configuration.getCommon().addEventType(Place.class);
    configuration.getCompiler().getByteCode().setAllowSubscriber(true);
    configuration.getRuntime().getExecution().setDisableLocking(true);
    ConfigurationRuntimeThreading threading = configuration.getRuntime().getThreading();
    threading.setInternalTimerEnabled(false);
    threading.setListenerDispatchPreserveOrder(false);
    threading.setInsertIntoDispatchPreserveOrder(false);
    return configuration;
  }

  private void run(Job job) throws Exception {
    switch (job.workload()) {
      case "filter" -> sendCalls(FILTER, job);
      case "count" -> sendCalls(COUNT, job);
      case "billing" -> billing(job);
      case "rolling" -> sendCalls(ROLLING, job);
      case "pattern" -> pattern(job, 6, 10 * MINUTE);
      case "waiting" -> pattern(job, 60, 20 * 60 * MINUTE);
      case "join" -> join(job);
      default -> throw job.unsupported();
    }
  }

  private void sendCalls(String statements, Job job) throws Exception {
    deploy(statements);
    for (RowReader row = RowReader.calls(job.calls()); row.next(); ) {
      calls.sendEvent(new Call(row));
    }
  }

  /** Moves the clock only when a window is due. */
  private void billing(Job job) throws Exception {
    RowReader row = RowReader.calls(job.calls());
    row.next();
    long clock = (row.time() / HALF_DAY - 1) * HALF_DAY;
    events.advanceTime(clock);
    deploy(BILLING);
    do {
      while (row.time() >= clock + HALF_DAY) {
        clock += HALF_DAY;
        events.advanceTime(clock);
      }
      calls.sendEvent(new Call(row));
    } while (row.next());
    events.advanceTime(clock + HALF_DAY);
    events.advanceTime(clock + 2 * HALF_DAY);
  }

  private void pattern(Job job, int brief, long within) throws Exception {
    RowReader row = RowReader.calls(job.calls());
    row.next();
    long clock = row.time();
    events.advanceTime(clock);
    deploy(PATTERN.formatted(brief, within, within + MINUTE));
    do {
      if (row.time() >= clock + MINUTE) {
        clock = row.time();
        events.advanceTime(clock);
      }
      calls.sendEvent(new Call(row));
    } while (row.next());
  }

  private void join(Job job) throws Exception {
    deploy(JOIN);
    EventSender places = events.getEventSender("Place");
    RowReader.merge(
        job, row -> calls.sendEvent(new Call(row)), row -> places.sendEvent(new Place(row)));
  }

  private void deploy(String statements) throws Exception {
    EPCompiled compiled =
        EPCompilerProvider.getCompiler().compile(statements, new CompilerArguments(configuration));
    String id = runtime.getDeploymentService().deploy(compiled).getDeploymentId();
    runtime.getDeploymentService().getStatement(id, "out").setSubscriber(new Subscriber(out));
  }

  /** Gets each row's values, which spares Esper the making of an output event. */
  public record Subscriber(RowWriter out) {
    public void update(Object[] row) {
      out.write(row);
    }
  }
}
