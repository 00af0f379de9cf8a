package dev.ringway.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.client.ClientBuilder;
import dev.ringway.client.RingwayClient;
import dev.ringway.client.ServerKind;
import dev.ringway.testkit.Authority;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecuredUpTest {
  private static final String PASSWORD = "hunter2";

  @Test
  void upAsksForThePasswordOnEveryPortAndShowsItNowhere(@TempDir Path folder) throws Exception {
    Authority authority = Authority.in(folder);
    Authority.Issued own = authority.issue();
    LocalCluster cluster = LocalCluster.onFreePorts();
    ProcessBuilder command =
        cluster.command(
            "--password-env=CACHE_PASSWORD",
            "--tls-certificate=" + own.certificate(),
            "--tls-key=" + own.key());
    command.environment().put("CACHE_PASSWORD", PASSWORD + "\n");
    try (RealServer up = cluster.start(command);
        Wire redis = Wire.to(cluster.respPort(), authority.context());
        Wire memcached = Wire.to(cluster.memcachePort(), authority.context());
        Wire node = Wire.to(cluster.nodePort());
        var ring =
            URI.create("http://127.0.0.1:" + cluster.adminPort() + "/ring").toURL().openStream()) {
      assertThat(node.call("GET", "k")).startsWith("-NOAUTH");
      assertThat(redis.call("GET", "k")).startsWith("-NOAUTH");
      assertThat(memcached.ask("get k\r\n")).contains("unauthenticated");

      redis.call("AUTH", PASSWORD);
      memcached.ask("set a 0 0 9\r\nu " + PASSWORD + "\r\n");
      assertThat(redis.call("SET", "k", "v")).isEqualTo("+OK\r\n");
      assertThat(memcached.ask("get k\r\n")).isEqualTo("VALUE k 0 1\r\nv\r\nEND\r\n");

      assertThat(AdminCall.send(cluster.adminPort(), "/ring/rate", "{\"rate\": 1}").status())
          .isEqualTo(401);
      String zooKeeper = up.output().replaceFirst("(?s).*--zookeeper (\\S+).*", "$1");
      ClientBuilder java = RingwayClient.builder().zooKeeper(ServerKind.NODES, zooKeeper, "main");
      assertThatThrownBy(java::connect).hasMessageContaining("locked");
      java.password(PASSWORD).connect().close();

      String status = new String(ring.readAllBytes(), StandardCharsets.UTF_8);
      assertThat(up.output() + status + redis.call("INFO") + memcached.ask("stats settings\r\n"))
          .contains("with TLS and a password", "answering")
          .doesNotContain(PASSWORD)
          // A busy machine may cause warnings of its own.
          .doesNotContainPattern("WARN (?!.*(no reply within|does not answer))");
    }
  }
}
