package cqlgen.runtime.kafka;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cqlgen.runtime.Vectors;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What needs no broker. Whole programs are tested against one, from Go. */
class TopicTest {
  @Test
  void agreesWithTheVectors(@TempDir Path folder) throws IOException {
    for (List<String> fields : Vectors.table("kafka.txt")) {
      Path config =
          Files.writeString(
              folder.resolve("client.properties"), fields.get(2).replace(" & ", "\n"));
      String got = "ok";
      try {
        Topic.of(
            fields.get(0), config.toString(), null, fields.get(1).isEmpty() ? null : fields.get(1));
      } catch (KafkaFailure e) {
        got = e.getMessage();
      }
      String want = fields.get(3);
      assertTrue(
          "ok".equals(want) ? got.equals(want) : got.contains(want) && !got.contains("hunter2"),
          fields + ": got " + got);
    }
  }

  @Test
  @Timeout(60)
  void partitionIsNotCaughtUpWhileItsBrokerIsSilent() throws IOException, InterruptedException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Topic topic =
          Topic.of("kafka://localhost:" + silent.getLocalPort() + "/calls", null, null, null);
      Partition partition = new Partition(new TopicPartition("calls", 0), 0, 0, true);
      Admin admin = topic.newAdmin();
      Probe probe = new Probe(new Offsets(topic, admin), List.of(partition), warning -> {});
      assertTrue(partition.caughtUp());
      while (partition.caughtUp()) {
        Thread.sleep(20);
        probe.step();
      }
      admin.close(Duration.ZERO);
    }
  }

  @Test
  void partitionStopsAtItsEndAndFetchesOnlySoFarAhead() {
    Partition partition = new Partition(new TopicPartition("calls", 2), 0, 2, false);
    Message large = new Message(0, new byte[5 << 20]);
    Message last = new Message(1, new byte[0]);
    partition.offer(List.of(large), 1);
    assertFalse(partition.wantsMore());
    assertEquals(List.of(large), partition.poll());
    assertTrue(partition.wantsMore());
    partition.offer(List.of(last, new Message(2, new byte[0])), 3);
    assertFalse(partition.ended());
    assertEquals(List.of(last), partition.poll());
    assertTrue(partition.ended());
  }
}
