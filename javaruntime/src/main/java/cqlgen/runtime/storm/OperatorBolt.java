package cqlgen.runtime.storm;

import com.codahale.metrics.Counter;
import cqlgen.runtime.format.Schema;
import cqlgen.runtime.migrate.FormatOne;
import cqlgen.runtime.operator.Operator;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.recovery.EntriesWriter;
import cqlgen.runtime.recovery.Epoch;
import cqlgen.runtime.round.Batch;
import cqlgen.runtime.round.Report;
import cqlgen.runtime.round.Round;
import cqlgen.runtime.round.Task;
import cqlgen.runtime.state.Saved;
import java.util.HashMap;
import java.util.List;

/** The adapter that makes an operator a bolt. */
public abstract class OperatorBolt<O> extends RoundBolt<Batch<?>> implements Stage<O> {
  private static final long serialVersionUID = 1L;

  Task.Query query;

  private final Outlet<O> outlet;
  private int rank;
  private String fingerprint;

  /** By input, for the operators that save rows. */
  private final HashMap<Integer, Schema<?>> inputSchemas = new HashMap<>();

  private transient Task<O> task;

  /** Null unless the task saves state. */
  private transient EntriesWriter state;

  private transient Route.Dispatch<O> onward;
  private transient Counter rowsIn;
  private transient Counter rowsOut;

  OperatorBolt(String id, Schema<O> schema) {
    super(id);
    this.outlet = new Outlet<>(schema);
    this.query = new Task.Query(id, id);
  }

  abstract Operator operator(Output<O> out);

  /** Null unless the operator's state was laid out otherwise in format 1. */
  FormatOne.Converter fromFormatOne() {
    return null;
  }

  /** Says where the bolt's query starts and which stream it writes, for rejects to name. */
  public final void inQuery(String place, String into) {
    query = new Task.Query(place, into);
  }

  /** Declares that the bolt has state, which fits only a bolt with the same id and fingerprint. */
  public final void savesStateAs(String fingerprint) {
    this.fingerprint = fingerprint;
  }

  /** Null if the bolt has no state. */
  final String fingerprint() {
    return fingerprint;
  }

  final void reads(int input, Schema<?> schema) {
    inputSchemas.put(input, schema);
  }

  @SuppressWarnings("unchecked") // A port takes only rows of its own type.
  final <T> Schema<T> schemaOf(int input) {
    return (Schema<T>) inputSchemas.get(input);
  }

  @Override
  public final Outlet<O> outlet() {
    return outlet;
  }

  /** Bolts are wired in the order in which their timers fire. */
  @Override
  final void joins(Run owner, String clock) {
    super.joins(owner, clock);
    rank = owner.componentCount();
    outlet.sender = this;
    outlet.clock = clock;
  }

  @Override
  final void open() {
    rowsIn = counter("rows-in");
    rowsOut = counter("rows-out");
  }

  @Override
  final void restore(Epoch from) {
    task = new Task<>(rank, query, this::operator);
    state = fingerprint != null && options.takesCheckpoints() ? saver.track(task.state()) : null;
    onward = outlet.open(outbox);
    List<byte[]> parts = from.operator(id);
    if (from.format() == 1) {
      parts =
          parts.stream()
              .map(old -> FormatOne.upgrade(old, task.state().size(), fromFormatOne()))
              .toList();
    }
    if (!parts.isEmpty()) {
      task.restore(parts, taskIndex(), Cargo.PACKING.tasksOf(id, context).size());
    }
  }

  private List<Saved> save() {
    return List.of(new Saved(Saved.Kind.OPERATOR, id, query.into(), fingerprint, state.cut()));
  }

  @Override
  final void onRound(String clock, Round round, List<Delivery<Batch<?>>> deliveries) {
    Task.Result<O> result =
        task.run(
            round, deliveries.stream().map(d -> new Task.Arrival(d.input(), d.message())).toList());
    deliveries.forEach(delivery -> rowsIn.inc(delivery.message().size()));
    rowsOut.inc(result.rows().size());
    onward.send(result.round(), result.rows());
    Report report = result.report();
    if (state != null && round.saves()) {
      report = report.saving(saver.cut(this::save));
    }
    report(clock, result.round(), report);
  }
}
