package cqlgen.runtime.storm;

import cqlgen.runtime.database.DatabaseUrl;
import cqlgen.runtime.database.Script;
import cqlgen.runtime.format.Schema;
import cqlgen.runtime.recovery.FolderLock;
import cqlgen.runtime.recovery.SavedInputs;
import cqlgen.runtime.recovery.Stateful;
import cqlgen.runtime.round.Report;
import cqlgen.runtime.run.Changes;
import cqlgen.runtime.run.Console;
import cqlgen.runtime.run.Declared;
import cqlgen.runtime.run.Flags;
import cqlgen.runtime.run.Input;
import cqlgen.runtime.run.InputPlan;
import cqlgen.runtime.run.Library;
import cqlgen.runtime.run.Opening;
import cqlgen.runtime.run.Options;
import cqlgen.runtime.run.OutputCheck;
import cqlgen.runtime.run.OutputPlan;
import cqlgen.runtime.run.Parcel;
import cqlgen.runtime.run.Reading;
import cqlgen.runtime.run.Replays;
import cqlgen.runtime.run.Sending;
import cqlgen.runtime.run.Terminal;
import cqlgen.runtime.run.Writing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.topology.TopologyBuilder;

/**
 * One run of a program: its flags, and the topology while it is being wired. It adds the bolts that
 * depend on the flags, such as those that read inputs and write outputs. Their ids have a dash,
 * which no query's has.
 */
public final class Run {
  private final Flags flags;
  private final Map<String, Object> settings;
  private final Map<String, String> tupleBolts = new LinkedHashMap<>();
  private final List<Writing.Stream<?>> named = new ArrayList<>();
  private final List<Component> components = new ArrayList<>();
  private final List<Spout<?>> spouts = new ArrayList<>();
  private final Map<String, Stage<?>> streams = new LinkedHashMap<>();
  private final Map<String, IRichSpout> suppliers = new LinkedHashMap<>();
  private final List<Conductor.Plan> clocks = new ArrayList<>();
  private final ReportBolt report = new ReportBolt("cqlgen-report");
  private Options options;
  private TopologyBuilder builder;
  private BoltDeclarer reportInputs;
  private OutputPlan outputs;
  private OutputCheck outputCheck;
  private LocalRun local;
  private boolean varies;

  Run(Flags flags) {
    this.flags = flags;
    this.settings = Settings.given(flags);
    this.options = Options.of(flags);
    report.options = options;
  }

  /** Starts a run that you submit yourself. The arguments are the run flags. */
  public static Run of(String... args) {
    return new Run(Flags.parse(args));
  }

  /** Fails unless this library has the version that a class was generated for. */
  public void requireLibrary(String version) {
    Library.require(version);
  }

  /**
   * Checks the inputs, outputs and state, and returns the configuration for a LocalCluster in this
   * JVM. Call this once, after the topology is built.
   */
  public Config localConfig() throws IOException, InterruptedException {
    return localConfig(new Terminal());
  }

  Config localConfig(Console console) throws IOException, InterruptedException {
    vet(console);
    if (flags.databaseScript() != null) {
      Script.run(Path.of(flags.databaseScript()), options.database());
    }
    preflight().checkLocalRun(console);
    local = LocalRun.register(this, console);
    return config();
  }

  /** Checks what can be checked of a topology that is built, without reaching any place. */
  void vet(Console console) {
    flags.tellOfUnread(console);
    report.sendings.forEach(sending -> sending.vet(console::warn));
  }

  /** As localConfig, returns the configuration for StormSubmitter. */
  public Config clusterConfig() throws IOException, InterruptedException {
    Console console = new Terminal();
    vet(console);
    preflight().checkSubmission(console);
    preflight().checkHandover(console, false);
    return config();
  }

  /** Waits until a local run has ended and its outputs are complete. Returns its exit status. */
  public int await() {
    try {
      return localRun().await();
    } finally {
      FolderLock.release(options);
    }
  }

  /** Asks a local run to end as on an interrupt: it flushes its outputs, and closes no window. */
  public void stop() {
    localRun().interrupt();
  }

  private LocalRun localRun() {
    if (local == null) {
      throw new IllegalStateException("only a run with a localConfig() can be awaited or stopped");
    }
    return local;
  }

  /** The number of tasks for each operator that can be split. */
  public int parallelism() {
    return options.parallelism();
  }

  /** Says that inputs are connected, and so merged by time. It comes before their first reader. */
  public void merge(Spout<?>... inputs) {
    for (Spout<?> input : inputs) {
      input.outlet().clock = inputs[0].id + "-clock";
    }
  }

  /** Names a stage's rows, so that {@code --output} can ask for them. */
  public void stream(String name, Stage<?> stage) {
    name(name, stage, false, Declared.anywhere());
  }

  /** Names a stage's rows as one of the program's outputs. */
  public void output(String name, Stage<?> stage) {
    output(name, stage, Declared.anywhere());
  }

  /** Names a stage's rows as an output with a SINK or a SERDE. */
  public void output(String name, Stage<?> stage, Declared sink) {
    name(name, stage, true, sink);
  }

  /** Says that a stage's rows, which have been named, are the {@link Changes} of a table. */
  public <T> void updates(
      String name,
      Stage<T> stage,
      Changes.Part<T, Object> key,
      boolean isKeyed,
      Changes.Part<T, byte[]> order,
      String fingerprint) {
    Changes<T> changes = new Changes<>(key, isKeyed, order, fingerprint);
    Schema<T> schema = stage.outlet().schema;
    named.replaceAll(
        it ->
            it.name().equals(name)
                ? new Writing.Stream<>(name, schema, it.isOutput(), it.declared(), changes, false)
                : it);
  }

  /** Names a stream that is declared like an input, but that no query reads. */
  public void unread(String stream) {
    flags.ignoreUnread(stream);
  }

  /** Says that the same events may give other rows, as when a query reads a clock or a database. */
  public void varies() {
    varies = true;
  }

  /** Gives the database for a run that has neither {@code --db} nor CQLGEN_DB. */
  public void defaultDatabase(String url) {
    options = options.withDefaultDatabase(url);
    report.options = options;
    components.forEach(component -> component.options = options);
  }

  private <T> void name(String name, Stage<T> stage, boolean isOutput, Declared sink) {
    streams.put(name, stage);
    named.add(new Writing.Stream<>(name, stage.outlet().schema, isOutput, sink));
  }

  /**
   * Has a spout of your own supply an input, in place of {@code --input}. The fields of its default
   * stream are matched to attributes by name. Call this before the topology is built.
   */
  public void feed(String input, IRichSpout spout) {
    suppliers.put(input, spout);
  }

  /**
   * Returns the id of a component that emits a stream's rows in order, as tuples with a field for
   * each attribute. Bolts that read them must ack them. Call this after the topology is built.
   */
  public String tuples(String stream) {
    String name = outputs.resolve(stream);
    spouts.forEach(spout -> spout.readers.readAllColumns());
    clocks.forEach(clock -> clock.anchorsRounds = true);
    String id = tupleBolts.computeIfAbsent(name, absent -> addTupleBolt(name, streams.get(name)));
    settle();
    return id;
  }

  private <T> String addTupleBolt(String name, Stage<T> stage) {
    boolean isWritten =
        outputs.writings().stream()
            .flatMap(writing -> writing.streams().stream())
            .anyMatch(written -> written.name().equals(name));
    TupleBolt<T> bolt =
        new TupleBolt<>("tuples-" + components.size(), name, stage.outlet().schema, !isWritten);
    subscribe(builder.setBolt(bolt.id, bolt), stage, new Port<>(bolt, 0, null));
    return bolt.id;
  }

  /**
   * Binds the streams to the flags, and adds the bolts that read inputs and that write outputs,
   * rejects and the summary.
   */
  public TopologyBuilder complete(TopologyBuilder topology) {
    builder = topology;
    reportInputs = builder.setBolt(report.id, report);
    report.edgesIn.forEach(edge -> reportInputs.directGrouping(edge.from(), edge.stream()));
    report.streams.addAll(streams.keySet());

    outputs = new OutputPlan(flags, options, named);
    InputPlan inputs =
        new InputPlan(
            flags,
            spouts.stream().<Input<?>>map(spout -> spout.input).toList(),
            suppliers.keySet(),
            new SavedInputs(options)::find);
    outputCheck = new OutputCheck(flags, options, inputs, outputs, databases());
    suppliers.forEach(
        (input, supplier) ->
            ((Spout<?>) streams.get(inputs.resolve(input))).readers.supplier = supplier);
    spouts.forEach(spout -> bind(spout, inputs));
    boolean isLive = spouts.stream().anyMatch(spout -> spout.readers.reading.isLive());
    outputs.chooseFinalTables(isLive);
    planSendings(isLive);
    outputs.writings().forEach(writing -> addSink(writing, isLive));
    if (options.takesCheckpoints()) {
      options.recovery().checkResets(streams.keySet());
    }
    wireClocks();
    settle();
    return builder;
  }

  private Map<String, List<Spout<?>>> spoutsByClock() {
    Map<String, List<Spout<?>>> byClock = new LinkedHashMap<>();
    spouts.forEach(
        spout ->
            byClock.computeIfAbsent(spout.outlet().clock, first -> new ArrayList<>()).add(spout));
    return byClock;
  }

  private void planSendings(boolean isLive) {
    BooleanSupplier mayDiffer =
        () ->
            varies
                || spoutsByClock().values().stream()
                    .map(merged -> merged.stream().<Reading<?>>map(it -> it.readers.reading))
                    .anyMatch(merged -> Replays.mayDiffer(merged.toList()));
    outputs
        .writings()
        .forEach(writing -> report.sendings.add(Sending.of(writing, options, mayDiffer)));
    // Live clocks take turns by the wall clock, and share the rejects.
    report.sendings.add(
        Sending.ofRejects(
            options, () -> isLive && spoutsByClock().size() > 1 || mayDiffer.getAsBoolean()));
    report.sendings.removeIf(Objects::isNull);
  }

  private void wireClocks() {
    Map<String, List<Spout<?>>> byClock = spoutsByClock();
    ClockWiring wiring = new ClockWiring(builder, report, reportInputs);
    byClock.forEach(
        (clock, inputs) -> {
          clocks.add(wiring.wire(inputs));
          if (inputs.stream().noneMatch(spout -> spout.readers.reading.isLive())) {
            report.finiteClocks.add(clock);
          }
        });
    for (Conductor.Plan clock : clocks) {
      clock.isOnly = clocks.size() == 1;
      clock.awaitsFirstCheckpoint = report.sendings.stream().anyMatch(Sending::isOnce);
    }
  }

  /** Leaves the components ready for the builder to copy them. */
  private void settle() {

    report.outline = options.takesCheckpoints() ? preflight().outline() : null;
    for (Component component : components) {
      if (component instanceof SqlBolt<?, ?, ?> bolt) {
        bolt.url = bolt.urlIn(options);
      }
    }
  }

  private <T> void bind(Spout<T> spout, InputPlan inputs) {
    ReaderBolt<T> readers = spout.readers;
    readers.reading = inputs.readingOf(spout.input);
    // An event that waits in a checkpoint may be wanted whole after an edit.
    boolean canWait = readers.reading.timing().lateness() > 0 || !readers.filing().canReplay();
    if (outputs.showsInnerStream() || options.takesCheckpoints() && canWait) {
      readers.readAllColumns();
    }
    report.inputs.add(readers.reading);
    report(readers, spout.outlet().clock);
  }

  private void addSink(Writing writing, boolean isLive) {
    SinkBolt sink = new SinkBolt("output-" + components.size(), writing, isLive);
    sink.sending = report.sendingOf(writing.stream());
    BoltDeclarer inputs = builder.setBolt(sink.id, sink);
    for (int input = 0; input < writing.streams().size(); input++) {
      Writing.Stream<?> stream = writing.streams().get(input);
      Stage<?> stage = streams.get(stream.name());
      subscribe(inputs, stage, sink.input(input));
      if (stream.isFinal()) {
        sink.tables.add(
            new Stateful(
                sink.id, stream.name(), stream.changes().fingerprint(), stage.outlet().clock));
      }
    }
    if (sink.sending != null && sink.sending.spreads() && options.parallelism() > 1) {
      addSenders(sink, streams.get(writing.stream()).outlet().clock);
    }
  }

  private void addSenders(SinkBolt sink, String clock) {
    SenderBolt senders = new SenderBolt(sink.id + "-senders", sink.sending);
    senders.joins(this, clock);
    sink.senders = sink.connect(senders, 0, clock, Edge.Reach.ALL, Shipment.codec(Parcel.CODEC));
    builder
        .setBolt(senders.id, senders, options.parallelism())
        .directGrouping(sink.id, sink.senders.stream());
  }

  private static <T> void subscribe(BoltDeclarer inputs, Stage<T> stage, Port<T> port) {
    inputs.directGrouping(stage.outlet().sender.id, stage.outlet().add(port, Outlet.LAST_STOP));
  }

  void add(Component component) {
    component.run = this;
    component.options = options;
    components.add(component);
  }

  void addInput(Spout<?> spout) {
    add(spout);
    add(spout.readers);
    spouts.add(spout);
    name(spout.input.name(), spout, false, Declared.anywhere());
  }

  /** Has a component report on a clock's rounds, unless it already does. */
  void report(Component component, String clock) {
    if (component.reports.containsKey(clock)) {
      return;
    }
    Edge<Shipment<Report>> edge =
        component.connect(report, 0, clock, Edge.Reach.ALL, Shipment.codec(Report.CODEC));
    component.reports.put(clock, edge);
    if (reportInputs != null) {
      reportInputs.directGrouping(component.id, edge.stream());
    }
  }

  Preflight preflight() {
    return new Preflight(options, components, outputs.writings(), outputCheck);
  }

  private List<DatabaseUrl> databases() {
    return components.stream()
        .filter(SqlBolt.class::isInstance)
        .map(bolt -> ((SqlBolt<?, ?, ?>) bolt).urlIn(options))
        .toList();
  }

  Config config() {
    Config config = new Config();
    config.setNumWorkers(flags.workers());
    config.setNumAckers(1);
    config.put(Opening.KEY, outputCheck.opening().name());
    // A slow reader of an output is no failure, and a loss shows as a gap.
    config.put(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, false);
    config.put(Config.TOPOLOGY_SPOUT_RECVQ_SKIPS, 0);
    config.put(Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING, true);
    config.put(Config.TOPOLOGY_SPOUT_WAIT_STRATEGY, BackoffWait.class.getName());
    config.put(Config.TOPOLOGY_BOLT_WAIT_STRATEGY, BackoffWait.class.getName());
    config.put(Config.TOPOLOGY_BACKPRESSURE_WAIT_STRATEGY, BackoffWait.class.getName());
    if (options.takesCheckpoints()) {
      config.put(Nimbus.STATE_FOLDER, options.recovery().absolute());
      config.put(Nimbus.RUN_ID, options.runId());
    }
    config.putAll(settings);
    return config;
  }

  Options options() {
    return options;
  }

  List<Component> allComponents() {
    return Stream.concat(components.stream(), Stream.of(report)).toList();
  }

  int componentCount() {
    return components.size();
  }

  int inputCount() {
    return spouts.size();
  }
}
