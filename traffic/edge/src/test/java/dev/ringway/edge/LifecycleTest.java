package dev.ringway.edge;

import static dev.ringway.edge.Peer.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import dev.ringway.edge.Peer.Message;
import dev.ringway.edge.cache.CacheLimits;
import dev.ringway.testkit.Ports;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class LifecycleTest extends Stage {
  private final CountDownLatch go = new CountDownLatch(1);

  private Site waiting() throws IOException {
    return site(
        (head, edge) -> {
          go.await();
          edge.answer("old", "Cache-Control: max-age=600");
        });
  }

  @Test
  void aReloadKeepsConnectionsRequestsAndTheCache() throws IOException {
    Site old = waiting();
    Edge edge = edge(old);
    Peer client = client(edge).send(request("GET /kept"));
    await().until(() -> !old.heads.isEmpty());
    edge.reload(proxying(groupOf(site(Site.saying("new")))));
    go.countDown();
    assertThat(client.readMessage().body()).isEqualTo("old");
    assertThat(client.ask(request("GET /other")).body()).isEqualTo("new");
    assertThat(client.ask(request("GET /kept")).body()).isEqualTo("old");
  }

  @Test
  void aReloadThatCannotBeDoneChangesNothing() throws IOException {
    Edge edge = edge(site(Site.saying("old")));
    EdgeSettings other =
        proxying(groupOf(site(Site.saying("new")))).cacheLimits(CacheLimits.of(8 << 20));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> edge.reload(other))
        .withMessageContaining("restart");
    assertThat(get(edge, "/").body()).isEqualTo("old");
  }

  @Test
  void aShutdownAnswersWhatWasAskedAndTakesNothingNew() throws IOException {
    Site site = waiting();
    Edge edge = edge(proxying(groupOf(site)).shutdownLimit(Duration.ofMinutes(5)));
    int port = port(edge);
    Peer idle = client(edge);
    Peer busy = client(edge).send(request("GET /"));
    await().until(() -> !site.heads.isEmpty());
    CompletableFuture<Void> closed = CompletableFuture.runAsync(edge::close);
    await().until(() -> !Ports.isListening(port));
    assertThat(idle.hangsUp()).isTrue();
    assertThat(closed).isNotDone();
    go.countDown();
    Message last = busy.readMessage();
    assertThat(last.body()).isEqualTo("old");
    assertThat(last.header("connection")).isEqualTo("close");
    busy.close();
    closed.join();
  }
}
