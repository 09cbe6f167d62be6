package bench.storm;

import bench.common.Job;
import java.io.File;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.shade.org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.TopologyBuilder;

/**
 * Filter and billing as a Storm developer would write them: a tuple for each event, no acks, and no
 * care for order beyond what one task for each bolt gives. It runs in a LocalCluster.
 */
public final class Main {
  /** The stream on which a task says that it has no more rows; Storm has no such signal. */
  static final String END = "end";

  private static final String LOOPBACK = "127.0.0.1";

  private Main() {}

  public static void main(String[] args) {
    Job.run(args, Main::run);
  }

  private static void run(Job job) throws Exception {
    TopologyBuilder builder = new TopologyBuilder();
    builder.setSpout("calls", new CallSpout(job.calls().toString()));
    IRichBolt query =
        switch (job.workload()) {
          case "filter" -> new FilterBolt();
          case "billing" -> new BillingBolt();
          default -> throw job.unsupported();
        };
    // With one task there is nothing to route, so no tuple pays for hashing a key.
    builder.setBolt("query", query).globalGrouping("calls").globalGrouping("calls", END);
    builder
        .setBolt("out", new FileBolt(job.out().toString()))
        .globalGrouping("query")
        .globalGrouping("query", END);
    startCluster().submitTopology("bench", settings(), builder.createTopology());
    FileBolt.CLOSED.await();
  }

  private static Config settings() {
    Config settings = new Config();
    settings.setNumWorkers(1);
    settings.setNumAckers(0);
    settings.setNumEventLoggers(0);
    settings.setStatsSampleRate(0.0005);
    settings.put(Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING, true);
    return settings;
  }

  private static LocalCluster startCluster() throws Exception {
    return new LocalCluster.Builder()
        .withSupervisors(1)
        .withPortsPerSupervisor(1)
        .withDaemonConf(
            Map.of(
                "storm.zookeeper.servers", List.of(LOOPBACK),
                "storm.zookeeper.port", startZooKeeper(),
                "storm.local.hostname", LOOPBACK,
                "storm.metricstore.class", "org.apache.storm.metricstore.NoOpMetricStore",
                "storm.daemon.metrics.reporter.plugins", List.of()))
        .build();
  }

  /** Returns the port. LocalCluster's own ZooKeeper would listen on every interface. */
  private static int startZooKeeper() throws Exception {
    System.setProperty("zookeeper.forceSync", "no");
    System.setProperty("zookeeper.preAllocSize", "1024");
    File folder = Files.createTempDirectory("zookeeper").toFile();
    NIOServerCnxnFactory connections = new NIOServerCnxnFactory();
    connections.configure(new InetSocketAddress(LOOPBACK, 0), 0);
    connections.startup(new ZooKeeperServer(folder, folder, 2000));
    return connections.getLocalPort();
  }
}
