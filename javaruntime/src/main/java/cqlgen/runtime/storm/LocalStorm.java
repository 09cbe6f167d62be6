package cqlgen.runtime.storm;

import cqlgen.runtime.run.RunFailure;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.shade.org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.storm.thrift.TException;

/**
 * A Storm cluster inside this JVM, which listens on loopback only. No other class names
 * storm-server, which is absent on a real cluster.
 *
 * <p>It is never closed: that takes seconds, and leaves threads that keep the JVM alive anyway.
 */
final class LocalStorm {
  private static final String LOOPBACK = InetAddress.getLoopbackAddress().getHostAddress();
  private static final int ZOOKEEPER_TICK_MILLIS = 2000;

  /** A busy machine must not look like a dead worker, which Storm would restart. */
  private static final int PATIENCE_SECONDS = 86_400;

  private final LocalCluster cluster;

  /** Starts a cluster that keeps its files in a folder, and has room for so many workers. */
  LocalStorm(Path folder, int slots) throws Exception {
    checkHostName();
    Map<String, Object> conf =
        Map.ofEntries(
            Map.entry(Config.STORM_ZOOKEEPER_SERVERS, List.of(LOOPBACK)),
            Map.entry(
                Config.STORM_ZOOKEEPER_PORT, startZooKeeper(folder.resolve("zookeeper").toFile())),
            Map.entry(Config.STORM_LOCAL_HOSTNAME, LOOPBACK),
            Map.entry("storm.metricstore.class", "org.apache.storm.metricstore.NoOpMetricStore"),
            Map.entry("storm.daemon.metrics.reporter.plugins", List.of()),
            Map.entry("supervisor.worker.shutdown.sleep.secs", 1),
            Map.entry("supervisor.worker.timeout.secs", PATIENCE_SECONDS),
            Map.entry("supervisor.worker.start.timeout.secs", PATIENCE_SECONDS),
            Map.entry(Config.STORM_ZOOKEEPER_SESSION_TIMEOUT, PATIENCE_SECONDS * 1000),
            Map.entry(Config.STORM_ZOOKEEPER_CONNECTION_TIMEOUT, PATIENCE_SECONDS * 1000),
            Map.entry("nimbus.task.timeout.secs", PATIENCE_SECONDS),
            Map.entry("nimbus.task.launch.secs", PATIENCE_SECONDS),
            Map.entry("nimbus.supervisor.timeout.secs", PATIENCE_SECONDS));
    cluster =
        new LocalCluster.Builder()
            .withSupervisors(1)
            .withPortsPerSupervisor(slots)
            .withDaemonConf(conf)
            .build();
  }

  /** Storm's own would listen on every interface, with no authentication. */
  private static int startZooKeeper(File folder) throws IOException, InterruptedException {
    System.setProperty("zookeeper.forceSync", "no");
    System.setProperty("zookeeper.preAllocSize", "1024");
    NIOServerCnxnFactory server = new NIOServerCnxnFactory();
    server.configure(new InetSocketAddress(LOOPBACK, 0), 0);
    ZooKeeperServer zooKeeper = new ZooKeeperServer(folder, folder, ZOOKEEPER_TICK_MILLIS);
    zooKeeper.setMaxSessionTimeout(PATIENCE_SECONDS * 1000);
    server.startup(zooKeeper);
    return server.getLocalPort();
  }

  private static void checkHostName() {
    try {
      InetAddress.getLocalHost();
    } catch (UnknownHostException unknown) {
      throw new RunFailure(
          "Storm needs this machine's name to resolve (%s). Add the name to /etc/hosts, on the line of 127.0.0.1"
              .formatted(unknown.getMessage()));
    }
  }

  void submit(String name, Map<String, Object> conf, StormTopology topology) throws TException {
    cluster.submitTopology(name, conf, topology);
  }

  void kill(String name) throws TException {
    KillOptions atOnce = new KillOptions();
    atOnce.set_wait_secs(0);
    cluster.killTopologyWithOpts(name, atOnce);
  }

  /** Counts the topologies that hold slots, killed ones included until they are gone. */
  int topologyCount() throws TException {
    return cluster.getTopologySummaries().size();
  }
}
