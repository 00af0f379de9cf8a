package dev.ringway.handover.survey;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ringway.pool.Backend;
import dev.ringway.pool.PoolAccess;
import dev.ringway.ring.Server;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MemcachedAccessTest {
  private static final Backend MEMCACHED = Backend.MEMCACHED;

  @AutoClose private final Rig rig = new Rig();

  @Test
  void listsEveryKeyWhileClientsReadThem() {
    Server server = rig.start(MEMCACHED);
    List<String> keys = Rig.keys(60_000);
    rig.put(MEMCACHED, server, keys, "v");
    Wire reader = rig.wire(server);
    AtomicBoolean done = new AtomicBoolean();
    AtomicInteger reads = new AtomicInteger();
    CompletableFuture<Void> reading =
        CompletableFuture.runAsync(
            () -> {
              for (int at = 0; !done.get(); at = (at + 500) % keys.size()) {
                reader.ask("get " + String.join(" ", keys.subList(at, at + 500)) + "\r\n");
                reads.addAndGet(500);
              }
            });
    try {
      await().atMost(Duration.ofMinutes(1)).until(() -> reads.get() > keys.size());
      ServerAccess access = rig.open(MEMCACHED, server);
      for (int round = 0; round < 3; round++) {
        assertThat(Rig.list(access).size()).isEqualTo(keys.size());
      }
    } finally {
      done.set(true);
      reading.join();
    }
  }

  @Test
  void aSlowVisitorDoesNotHoldTheServerUp() {
    Server server = rig.start(MEMCACHED);
    // Far more text than the sockets and the read-ahead take.
    List<String> keys = Rig.keys(40_000).stream().map(key -> key + "%".repeat(200)).toList();
    rig.put(MEMCACHED, server, keys, "v");
    Wire client = rig.wire(server);
    AtomicInteger visits = new AtomicInteger();

    rig.open(MEMCACHED, server)
        .listKeys(
            (database, bytes, offset, length) -> {
              if (visits.getAndIncrement() == 0) {
                await().until(() -> client.ask("stats\r\n").contains("lru_crawler_running 0"));
                Rig.put(MEMCACHED, client, keys, "w");
              }
            });

    assertThat(visits).hasValue(keys.size());
  }

  @Test
  void decodesBinaryKeys() {
    Server server = rig.start(MEMCACHED);
    assertThat(rig.wire(server).ask("ms ACD/Cg== 1 b\r\nv\r\n")).startsWith("HD");

    assertThat(Rig.list(rig.open(MEMCACHED, server))).containsExactly("\0 \377\n");
  }

  @Test
  void writesThatWaitedInAPausedServerDoNotOutliveEmptying() {
    RealServer process = pausedWithWrites(2000);
    process.resume();
    ServerAccess access = rig.open(MEMCACHED, Rig.at(process.port()));

    access.empty();

    assertThat(rig.wire(Rig.at(process.port())).ask("stats\r\n")).contains("cmd_set 40000");
    assertThat(Rig.list(access)).isEmpty();
  }

  /** Twenty clients have sent writes and given up. */
  private RealServer pausedWithWrites(int each) {
    RealServer process = rig.process(MEMCACHED, "-t", "1", "-R", "1");
    process.pause();
    for (int client = 0; client < 20; client++) {
      try (Wire wire = Wire.to(process.port())) {
        wire.send("set old 0 0 1 noreply\r\nv\r\n".repeat(each));
      }
    }
    return process;
  }

  @Test
  void idleConnectionsAreNoBacklogButHalfARequestIs() {
    Server server = rig.start(MEMCACHED);
    rig.wire(server);
    Wire client = rig.wire(server);
    client.ask("version\r\n");
    TextLink link = rig.keep(new TextLink(server, PoolAccess.OPEN, rig.loops.loops().get(0)));

    assertThat(Backlog.awaitServed(link)).isTrue();
    client.send("set key 0 0 5\r\nha");
    await().until(() -> link.stats("stats conns").all().containsValue("conn_nread"));
    assertThat(Backlog.awaitServed(link)).isFalse();
  }

  @Test
  void startsAgainAfterBusyLockedOrNoEndAndVisitsOnlyTheWholeListing() throws IOException {
    Server server =
        scripted(
            "BUSY currently processing crawler request\r\n",
            "OK\r\nERROR locked try again later\r\n",
            "OK\r\nkey=partial exp=-1 size=60 \nkey=cut",
            "OK\r\nkey=a%20b exp=-1 la=1 cas=2 fetch=no cls=1 size=63 flags=0 \nEND\r\n");

    assertThat(Rig.list(rig.open(MEMCACHED, server))).containsExactly("a b");
  }

  @Test
  void givesUpOnListingsThatKeepBreaking() throws IOException {
    ServerAccess access = rig.open(MEMCACHED, scripted("key=a", "key=a", "key=a"));

    assertThatThrownBy(() -> Rig.list(access)).hasMessageContaining("broke off");
  }

  /** Answers listings in turn, and hangs up after one that ends within a line. */
  private Server scripted(String... listings) throws IOException {
    ServerSocket listener = rig.keep(new ServerSocket(0, 5, InetAddress.getLoopbackAddress()));
    new Thread(
            () -> {
              for (int next = 0; next < listings.length && !listener.isClosed(); ) {
                try (Socket client = listener.accept()) {
                  BufferedReader in =
                      new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
                  String reply = "\n";
                  for (String line; reply.endsWith("\n") && (line = in.readLine()) != null; ) {
                    reply = line.equals("version") ? "VERSION 1.6.45\r\n" : listings[next++];
                    client.getOutputStream().write(reply.getBytes(UTF_8));
                  }
                } catch (IOException testIsOver) {
                  return;
                }
              }
            })
        .start();
    return Rig.at(listener.getLocalPort());
  }
}
