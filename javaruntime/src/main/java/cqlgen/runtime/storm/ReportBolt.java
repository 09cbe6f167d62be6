package cqlgen.runtime.storm;

import com.codahale.metrics.Counter;
import cqlgen.runtime.recovery.Coordinator;
import cqlgen.runtime.recovery.Epoch;
import cqlgen.runtime.recovery.Gathering;
import cqlgen.runtime.recovery.Outline;
import cqlgen.runtime.round.Batch;
import cqlgen.runtime.round.Merge;
import cqlgen.runtime.round.Origins;
import cqlgen.runtime.round.Reject;
import cqlgen.runtime.round.Report;
import cqlgen.runtime.round.Round;
import cqlgen.runtime.run.Commits;
import cqlgen.runtime.run.Reading;
import cqlgen.runtime.run.RejectLog;
import cqlgen.runtime.run.SavedOutput;
import cqlgen.runtime.run.Summary;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Hears from every task about every round, and so knows when one is done. It writes the rejects,
 * gathers checkpoints or else commits Kafka's offsets, and ends the run with its summary. It has
 * one task.
 */
final class ReportBolt extends RoundBolt<Report> {
  private static final long serialVersionUID = 1L;

  /** The input to which a clock reports. */
  static final int FROM_CLOCK = 0;

  static final int FROM_OTHERS = 1;

  final ArrayList<Reading<?>> inputs = new ArrayList<>();

  /** The named streams, in the order of the summary. */
  final ArrayList<String> streams = new ArrayList<>();

  /** Null unless the run takes checkpoints, and so is the coordinator. */
  Outline outline;

  private transient Coordinator coordinator;
  private transient Epoch.Stamp epoch;
  private transient Gathering gathering;
  private transient SavedOutput savedRejects;

  /** The rejects of clocks that are ahead of the checkpoint being gathered. */
  private transient List<Reject> heldBack;

  private transient Summary summary;
  private transient Counter done;
  private transient Map<Reject.Kind, Counter> rejected;
  private transient RejectLog rejects;
  private transient Map<String, Commits> commits;

  ReportBolt(String id) {
    super(id);
  }

  @Override
  void open() {
    done = context.registerCounter("events-done");
    rejected = new EnumMap<>(Reject.Kind.class);
    for (Reject.Kind kind : Reject.Kind.values()) {
      rejected.put(kind, context.registerCounter("rejects-" + kind));
    }
    commits = new HashMap<>();
    if (outline != null) {
      coordinator = Coordinator.start(outline, host.board(options), host, host::fail);
    }
  }

  @Override
  void restore(Epoch from) {
    if (rejects != null) {
      rejects.close();
    }
    rejects = null;
    savedRejects = coordinator == null ? null : from.rejects();
    epoch = from.stamp();
    gathering =
        new Gathering(
            clockCount(), outline == null ? List.of() : from.outputsOtherThan(outline.outputs()));
    heldBack = new ArrayList<>();
    summary = new Summary(options, streams, inputs.stream().anyMatch(Reading::isLive), host);
    from.summary().ifPresent(summary::restore);
  }

  @Override
  void onRound(String clock, Round round, List<Delivery<Report>> deliveries) {
    if (rejects == null) {
      rejects = new RejectLog(options, savedRejects);
    }
    List<Report> reports = deliveries.stream().map(Delivery::message).toList();
    Report ofClock =
        deliveries.stream().filter(d -> d.input() == FROM_CLOCK).findAny().orElseThrow().message();
    forEachReject(reports, ofClock.origins(), gathering.isAhead(clock) ? heldBack::add : this::log);
    rejects.flush();
    reports.forEach(report -> report.figures().forEach(summary::add));
    done.inc(ofClock.origins().size());
    summary.progress(ofClock.origins().size());
    if (round.flow() == Round.Flow.INTERRUPTED) {
      summary.interrupted();
    }
    if (coordinator == null) {
      commitOffsets(clock, round, reports, ofClock);
      return;
    }
    if (round.flow() != Round.Flow.SAVES) {
      coordinator.noteChange();
    }
    if (round.saves() && gathering.add(clock, round, reports)) {
      checkpoint();
    }
  }

  private void commitOffsets(String clock, Round round, List<Report> reports, Report ofClock) {
    long held = reports.stream().mapToLong(Report::held).min().orElseThrow();
    commits
        .computeIfAbsent(clock, unseen -> new Commits(inputs, host))
        .afterRound(round, ofClock.positions(), held);
    if (allFinished()) {
      commits.values().forEach(Commits::close);
      finish();
    }
  }

  private void checkpoint() {
    if (!allFinished()) {
      coordinator.commit(epoch, snapshot());
      logHeldBack();
      return;
    }
    logHeldBack();
    gathering.skipToEnd();
    if (coordinator.finish(epoch, snapshot())) {
      finish();
    }
  }

  private Gathering.Snapshot snapshot() {
    return gathering.take(List.of(rejects.save(), summary.save()));
  }

  private void finish() {
    rejects.close();
    host.finish(summary.finish());
  }

  private static void forEachReject(List<Report> reports, Origins origins, Consumer<Reject> use) {
    List<Batch<Reject>> batches = reports.stream().map(Report::rejects).toList();
    Merge.inOrder(
        batches,
        (number, from, to) -> {
          Batch<Reject> batch = batches.get(number);
          for (int i = from; i < to; i++) {
            use.accept(origins.complete(batch.row(i), batch.position(i)));
          }
        });
  }

  private void logHeldBack() {
    heldBack.forEach(this::log);
    heldBack.clear();
    rejects.flush();
  }

  private void log(Reject reject) {
    rejects.write(reject);
    summary.add(reject);
    rejected.get(reject.kind()).inc();
  }

  @Override
  public void cleanup() {
    if (coordinator != null) {
      coordinator.close();
    }
  }

  @Override
  void onProbe(String clock, Round round) {}
}
