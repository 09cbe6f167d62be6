package cqlgen.runtime.storm;

import cqlgen.runtime.recovery.Board;
import cqlgen.runtime.recovery.Epoch;
import cqlgen.runtime.recovery.Saver;
import cqlgen.runtime.round.Report;
import cqlgen.runtime.round.Round;
import cqlgen.runtime.run.Opening;
import cqlgen.runtime.run.OutputFiles;
import cqlgen.runtime.run.OutputStart;
import cqlgen.runtime.run.Place;
import cqlgen.runtime.state.Codec;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.tuple.Tuple;

/** A bolt that acts once it holds a round's messages, of type M, from all its upstream tasks. */
abstract class RoundBolt<M> extends Bolt {
  private static final long serialVersionUID = 1L;

  /** A message, and which of the bolt's inputs it is for. */
  record Delivery<M>(int input, M message) {}

  private record Waiting<M>(Shipment<M> shipment, Tuple tuple) {}

  /** The channels that carry the rounds of one clock. Only outputs and reports have several. */
  private static final class Lane<M> {
    final Map<Channels.Channel, ArrayDeque<Waiting<M>>> waiting = new LinkedHashMap<>();
    int heardFrom;
  }

  transient Saver saver;
  private transient Map<String, Lane<M>> lanes;

  private transient int lanesFinished;
  private transient boolean wasInterrupted;

  RoundBolt(String id) {
    super(id);
  }

  /** Tells the bolt that it has been wired to a stage of a run. */
  void joins(Run owner, String clock) {
    if (run == null) {
      owner.add(this);
    }
    owner.report(this, clock);
  }

  /** Drops all state, and takes that with which an epoch starts. */
  abstract void restore(Epoch from);

  /** Handles a round and sends it on. */
  abstract void onRound(String clock, Round round, List<Delivery<M>> deliveries) throws IOException;

  final void report(String clock, Round round, Report report) {
    outbox.report(reports.get(clock), round, report);
  }

  /** Whether the report on a round is to carry the task's state. */
  final boolean savesAfter(Round round) {
    return round.saves() && options.takesCheckpoints();
  }

  /** How the output of a stream stands at the start of an epoch. */
  final OutputStart outputStart(String stream, Epoch from, boolean isLive) {
    return new OutputStart(
        stream, options, Opening.of(context.getConf()), from.firstRound(), isLive, host);
  }

  /** Frees a place that has had its last row. A local run frees them all when it has ended. */
  final void settle(Place place) {
    settle(place, !wasInterrupted);
  }

  final void settle(Place place, boolean isComplete) {
    if (!(host instanceof LocalRun)) {
      OutputFiles.settle(place, options, isComplete, host);
    }
  }

  /** Whether a clock has ended before its inputs did. */
  final boolean wasInterrupted() {
    return wasInterrupted;
  }

  final int clockCount() {
    return lanes.size();
  }

  /** Whether every clock has sent its last round, counting the round being handled. */
  final boolean allFinished() {
    return lanesFinished == lanes.size();
  }

  @Override
  void onMessage(Channels.Channel channel, Envelope envelope, Tuple tuple) throws IOException {
    Lane<M> lane = lanes.get(channel.edge.clock());
    ArrayDeque<Waiting<M>> queue = lane.waiting.get(channel);
    if (queue.isEmpty()) {
      lane.heardFrom++;
    }
    queue.addLast(new Waiting<>(envelope.message(codecOf(channel.edge)), tuple));
    if (lane.heardFrom == lane.waiting.size()) {
      complete(channel.edge.clock(), lane, queue.getFirst().shipment().round());
    }
  }

  private void complete(String clock, Lane<M> lane, Round any) throws IOException {
    Round round = any;
    List<Delivery<M>> deliveries = new ArrayList<>();
    anchors = new ArrayList<>();
    for (Map.Entry<Channels.Channel, ArrayDeque<Waiting<M>>> entry : lane.waiting.entrySet()) {
      Waiting<M> first = entry.getValue().removeFirst();
      lane.heardFrom -= entry.getValue().isEmpty() ? 1 : 0;
      round = round.dependingOn(first.shipment().round().since());
      deliveries.add(new Delivery<>(entry.getKey().edge.input(), first.shipment().load()));
      anchors.add(first.tuple());
    }
    wasInterrupted |= round.flow() == Round.Flow.INTERRUPTED;
    lanesFinished += round.isLast() ? 1 : 0;
    saver.beginRound();
    try {
      onRound(clock, round, deliveries);
    } finally {
      saver.endRound();
    }
    anchors.forEach(collector::ack);
    anchors = List.of();
  }

  @SuppressWarnings("unchecked") // Only edges of this bolt's kind of message carry rounds to it.
  private Codec<Shipment<M>> codecOf(Edge<?> edge) {
    return (Codec<Shipment<M>>) edge.codec();
  }

  @Override
  final void begin(Epoch from) {
    lanes = new HashMap<>();
    lanesFinished = 0;
    wasInterrupted = false;
    for (Channels.Channel channel : channels.all()) {
      if (channel.edge.carriesRounds()) {
        lanes
            .computeIfAbsent(channel.edge.clock(), clock -> new Lane<>())
            .waiting
            .put(channel, new ArrayDeque<>());
      }
    }
    closeSaver();
    Board own = board == null ? null : host.board(options);
    saver = new Saver(options, own, from.number(), context.getThisTaskId(), host::fail);
    restore(from);
  }

  private void closeSaver() {
    if (saver != null) {
      saver.close();
    }
  }

  @Override
  public void cleanup() {
    closeSaver();
  }
}
