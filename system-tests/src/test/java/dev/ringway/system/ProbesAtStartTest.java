package dev.ringway.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.RealServer;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;

class ProbesAtStartTest {
  @Test
  void aProcessWithPoolsAndSnapshotsIsLiveButNotReadyWhileItStarts() throws Exception {
    LocalCluster cluster = LocalCluster.onFreePorts();
    int admin = cluster.adminPort();
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        RealServer unused =
            RealServer.start(
                cluster.command(
                    "--warm-restart",
                    "--memory=16m",
                    "--zookeeper=127.0.0.1:" + silent.getLocalPort()),
                admin)) {
      assertThat(AdminCall.get(admin, "/health/live").status()).isEqualTo(200);
      assertThat(AdminCall.get(admin, "/health/ready").body()).contains("it is starting");
    }
  }
}
