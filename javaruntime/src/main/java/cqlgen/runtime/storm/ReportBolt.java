package cqlgen.runtime.storm;

import com.codahale.metrics.Counter;
import cqlgen.runtime.round.Batch;
import cqlgen.runtime.round.Merge;
import cqlgen.runtime.round.Origins;
import cqlgen.runtime.round.Reject;
import cqlgen.runtime.round.Report;
import cqlgen.runtime.round.Round;
import cqlgen.runtime.run.Commits;
import cqlgen.runtime.run.Reading;
import cqlgen.runtime.run.RejectLog;
import cqlgen.runtime.run.Summary;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.TopologyContext;

/**
 * Hears from every task about every round, and so knows when one is done. It writes the rejects,
 * commits Kafka's offsets, and ends the run with its summary. It has one task.
 */
final class ReportBolt extends RoundBolt<Report> {
  private static final long serialVersionUID = 1L;

  /** The input to which a clock reports. */
  static final int FROM_CLOCK = 0;

  static final int FROM_OTHERS = 1;

  final ArrayList<Reading<?>> inputs = new ArrayList<>();

  /** The named streams, in the order of the summary. */
  final ArrayList<String> streams = new ArrayList<>();

  private transient Summary summary;
  private transient Counter done;
  private transient Map<Reject.Kind, Counter> rejected;
  private transient RejectLog rejects;
  private transient Map<String, Commits> commits;

  ReportBolt(String id) {
    super(id);
  }

  @Override
  void open(TopologyContext context) {
    done = context.registerCounter("events-done");
    rejected = new EnumMap<>(Reject.Kind.class);
    for (Reject.Kind kind : Reject.Kind.values()) {
      rejected.put(kind, context.registerCounter("rejects-" + kind));
    }
    commits = new HashMap<>();
    summary = new Summary(options, streams, inputs.stream().anyMatch(Reading::isLive), host);
  }

  @Override
  void onRound(String clock, Round round, List<Delivery<Report>> deliveries) {
    if (rejects == null) {
      rejects = new RejectLog(options);
    }
    List<Report> reports = deliveries.stream().map(Delivery::message).toList();
    Report ofClock =
        deliveries.stream().filter(d -> d.input() == FROM_CLOCK).findAny().orElseThrow().message();
    logRejects(reports, ofClock.origins());
    reports.forEach(report -> report.figures().forEach(summary::add));
    done.inc(ofClock.origins().size());
    summary.progress(ofClock.origins().size());

    long held = reports.stream().mapToLong(Report::held).min().orElseThrow();
    commits
        .computeIfAbsent(clock, unseen -> new Commits(inputs, host))
        .afterRound(round, ofClock.positions(), held);
    if (round.flow() == Round.Flow.INTERRUPTED) {
      summary.interrupted();
    }
    if (allFinished()) {
      rejects.close();
      commits.values().forEach(Commits::close);
      host.finish(summary.finish());
    }
  }

  private void logRejects(List<Report> reports, Origins origins) {
    List<Batch<Reject>> batches = reports.stream().map(Report::rejects).toList();
    Merge.inOrder(
        batches,
        (number, from, to) -> {
          Batch<Reject> batch = batches.get(number);
          for (int i = from; i < to; i++) {
            Reject reject = origins.complete(batch.row(i), batch.position(i));
            rejects.write(reject);
            summary.add(reject);
            rejected.get(reject.kind()).inc();
          }
        });
    rejects.flush();
  }

  @Override
  void onProbe(String clock, Round round) {}
}
