package dev.ringway.edge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.edge.Peer.Message;
import dev.ringway.edge.cache.CachePolicy;
import dev.ringway.edge.proxy.GroupSettings;
import dev.ringway.edge.queue.QueueSettings;
import dev.ringway.edge.queue.RequestQueue;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

/** The HTTP of a queue route, with the test in the broker's place. */
class QueueRouteTest extends Stage implements RequestQueue {
  private record Submitted(Posted request, CompletableFuture<String> ticket) {}

  private final BlockingQueue<Submitted> submitted = new LinkedBlockingQueue<>();
  private volatile CompletionStage<Progress> progress = completedFuture(new Unknown());

  @Override
  public CompletionStage<String> submit(Posted request) {
    CompletableFuture<String> ticket = new CompletableFuture<>();
    submitted.add(new Submitted(request, ticket));
    return ticket;
  }

  @Override
  public CompletionStage<Progress> progressOf(String ticket) {
    return ticket.equals("t1") ? progress : completedFuture(new Unknown());
  }

  private static EdgeSettings queueing(int maxBodyBytes) {
    QueueSettings queue =
        new QueueSettings("q", maxBodyBytes, Duration.ofHours(1), List.of("X-Shop"));
    return listening()
        .route(new Route(null, "/orders", false, new Route.Queue(queue), CachePolicy.DEFAULTS));
  }

  private Edge start(int maxBodyBytes) {
    return closing(Edge.start(queueing(maxBodyBytes), loops, settings -> this));
  }

  private static String post(String body) {
    return Peer.request("POST /orders", "Content-Length: " + body.length()) + body;
  }

  @Test
  void aPostIsAcceptedOnlyWhenTheBrokerHasIt() throws Exception {
    Peer client = client(start(100));
    String[] headers = {"Transfer-Encoding: chunked", "Cookie: secret", "X-Shop: a", "X-Shop: b"};
    client.send(Peer.request("POST /orders/7?x=1", headers) + "2\r\nte\r\n1\r\na\r\n0\r\n\r\n");

    Submitted first = submitted.take();
    assertThat(first.request().target()).isEqualTo("/orders/7?x=1");
    assertThat(first.request().body()).asString().isEqualTo("tea");
    assertThat(first.request().headers()).isEqualTo(Map.of("x-shop", "a, b"));
    first.ticket().completeExceptionally(new IOException("amqp://user:password@broker is full"));
    Message refused = client.readMessage();
    assertThat(refused.status()).isEqualTo(503);
    assertThat(refused.header("retry-after")).isEqualTo("1");
    assertThat(refused.body()).doesNotContain("password");

    client.send(post(""));
    submitted.take().ticket().complete("t1");
    Message accepted = client.readMessage();
    assertThat(accepted.status()).isEqualTo(202);
    assertThat(accepted.header("location")).isEqualTo("/orders?result=t1");
    assertThat(accepted.body()).contains("\"result\":\"/orders?result=t1\"");
  }

  @Test
  void aResultUrlShowsEachStateAndIsNeverCached() throws Exception {
    Edge edge = start(100);
    List<Message> answers = new ArrayList<>();
    for (CompletionStage<Progress> state :
        List.<CompletionStage<Progress>>of(
            completedFuture(new Waiting()),
            completedFuture(new Answered(200, "text/csv", "a,b".getBytes(UTF_8))),
            failedFuture(new IOException("down")),
            completedFuture(new Unknown()))) {
      progress = state;
      answers.add(get(edge, "/orders?result=t1"));
    }

    assertThat(answers).extracting(Message::status).containsExactly(202, 200, 503, 404);
    assertThat(answers).extracting(it -> it.header("cache-control")).containsOnly("no-store");
    assertThat(answers.get(1).header("content-type")).isEqualTo("text/csv");
    assertThat(answers.get(1).body()).isEqualTo("a,b");
    assertThat(get(edge, "/orders").header("allow")).isEqualTo("POST");
  }

  @Test
  void aBodyThatIsTooLargeOrCutOffIsNeverQueued() throws Exception {
    Edge edge = start(4);
    String chunked = Peer.request("POST /orders", "Transfer-Encoding: chunked");
    String announced = Peer.request("POST /orders", "Content-Length: 5", "Expect: 100-continue");

    assertThat(client(edge).ask(announced).status()).isEqualTo(413);
    assertThat(client(edge).ask(chunked + "3\r\nabc\r\n2\r\nde\r\n0\r\n\r\n").status())
        .isEqualTo(413);
    assertThat(client(edge).ask(chunked + "3\r\nabc\r\nbroken\r\n").status()).isEqualTo(400);
    client(edge).send(post("fits"));

    assertThat(submitted.take().request().body()).asString().isEqualTo("fits");
  }

  @Test
  void requestsThatWaitForTheBrokerTakeBoundedMemoryAndGiveItBack() throws Exception {
    int bodyBytes = (512 - 4) << 10;
    Edge edge = start(bodyBytes);
    String large = post("x".repeat(bodyBytes));
    List<CompletableFuture<String>> waiting = new ArrayList<>();
    for (int i = 0; i < 128; i++) {
      client(edge).send(large);
      waiting.add(submitted.take().ticket());
    }
    assertThat(client(edge).ask(post("one more")).status()).isEqualTo(503);

    waiting.get(0).complete("t1");
    client(edge).send(large);

    assertThat(submitted.take().request().body()).hasSize(bodyBytes);
  }

  @Test
  void anEdgeWithoutABrokerRefusesSuchARouteAndStaysAsItWas() throws Exception {
    Edge edge = edge(proxying(GroupSettings.of(List.of(nobody()))));

    assertThatThrownBy(() -> edge.reload(queueing(4))).hasMessageContaining("or restart");
    assertThat(edge.groups()).hasSize(1);
  }
}
