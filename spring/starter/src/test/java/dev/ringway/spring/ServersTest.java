package dev.ringway.spring;

import static dev.ringway.spring.Rig.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.cluster.Coordinator;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Cluster;
import dev.ringway.ring.change.RingState;
import dev.ringway.spring.Books.Form;
import dev.ringway.testkit.Authority;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServersTest {
  @TempDir Path folder;
  final Rig rig = new Rig();
  final Source source = rig.source;

  @AfterEach
  void stop() throws Exception {
    rig.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"memcached", "redis"})
  void aRealServerCachesKeepsAnOldResultOutAndMayDie(String backend) {
    RealServer server =
        rig.own(backend.equals("redis") ? RealServer.redis() : RealServer.memcached());
    Books books =
        rig.start("ringway.backend=" + backend, "ringway.servers=" + server.address()).books();
    for (Form form : Form.values()) {
      source.reset();
      books.evictAll();
      source.titles.put(1L, form == Form.PLAIN ? "draft" : "old");
      form.read(books, form == Form.PLAIN ? 1 : 2);
      source.titles.put(1L, "old");
      CompletableFuture<Void> release = source.hold();
      CompletableFuture<String> slow = Rig.inThread(() -> form.read(books, 1));
      source.awaitReads(2);
      source.titles.put(1L, "new");
      books.evict(1);
      release.complete(null);

      assertThat(Rig.resultOf(slow)).isEqualTo("old");
      assertThat(List.of(form.read(books, 1), form.read(books, 1))).containsOnly("new");
      assertThat(source.reads).hasValue(3);
    }
    server.kill();
    assertThat(Rig.resultOf(Rig.inThread(() -> books.plain(1)))).isEqualTo("new");
  }

  @Test
  void passwordAndTlsReachTheServer() {
    Authority authority = Authority.in(folder);
    Authority.Issued own = authority.issue();
    RealServer server =
        rig.own(RealServer.redisWithTls("redis-server", authority, "--requirepass", "sesame"));
    Rig.Instance instance =
        rig.start(
            "ringway.backend=redis",
            "ringway.servers=" + server.address(),
            "ringway.user=default",
            "ringway.password=sesame",
            "ringway.tls.ca=" + authority.certificate(),
            "ringway.tls.certificate=" + own.certificate(),
            "ringway.tls.key=" + own.key());

    instance.books().save(1, "sealed");

    assertThat(instance.cache("books").get(1L, String.class)).isEqualTo("sealed");
  }

  @Test
  void theRingIsFoundInZooKeeper() throws Exception {
    System.setProperty("zookeeper.preAllocSize", "64");
    var keeper = new ZooKeeperServer(folder.toFile(), folder.toFile(), 250);
    var listener =
        ServerCnxnFactory.createFactory(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), Ports.free()), 0);
    listener.startup(keeper);
    rig.own(() -> keeper.getTxnLogFactory().close());
    rig.own(listener::shutdown);
    String address = "127.0.0.1:" + listener.getLocalPort();
    int port = Integer.parseInt(rig.own(new EmbeddedNode()).address().replaceAll(".*:", ""));
    Ring ring = Ring.of(Placement.DEFAULT, List.of(new Server("127.0.0.1", port, 1, null)));
    Coordinator coordinator = rig.own(Coordinator.connect(address));
    soon()
        .ignoreExceptions()
        .until(
            () ->
                coordinator
                    .found(
                        "main",
                        RingState.first(new Cluster("test", false, Duration.ofSeconds(30)), ring))
                    .isStored());

    Rig.Instance instance = rig.start("ringway.zookeeper=" + address, "ringway.pool=main");
    instance.books().save(1, "found");

    assertThat(instance.cache("books").get(1L, String.class)).isEqualTo("found");
  }
}
