package dev.ringway.edge;

import static dev.ringway.edge.Peer.request;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.edge.proxy.Timeouts;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class StreamsTest extends Stage {
  private static final String SWITCH =
      "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n";
  private static final int LARGE = 64 << 20;

  @Test
  void theJdksWebSocketTalksThroughTheEdge() throws Exception {
    Site site =
        site(
            (head, edge) -> {
              String key =
                  head.header("sec-websocket-key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
              byte[] proof = MessageDigest.getInstance("SHA-1").digest(key.getBytes(ISO_8859_1));
              edge.send(
                  SWITCH
                      + "Sec-WebSocket-Accept: "
                      + Base64.getEncoder().encodeToString(proof)
                      + "\r\n\r\n");
              String frame = edge.read(8);
              edge.send(
                  "\u0081\u0002"
                      + (char) (frame.charAt(7) ^ frame.charAt(3))
                      + (char) (frame.charAt(6) ^ frame.charAt(2)));
            });
    CompletableFuture<String> reversed = new CompletableFuture<>();
    WebSocket.Listener listener =
        new WebSocket.Listener() {
          @Override
          public CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
            reversed.complete(text.toString());
            return null;
          }
        };
    URI address = URI.create("ws://127.0.0.1:" + port(edge(site)) + "/chat");
    HttpClient.newHttpClient()
        .newWebSocketBuilder()
        .buildAsync(address, listener)
        .get()
        .sendText("ab", true)
        .get();
    assertThat(reversed.get()).isEqualTo("ba");
  }

  @Test
  void aTunnelCarriesEarlyBytesAndHalfCloses() throws IOException {
    Site site =
        site((head, edge) -> edge.send(SWITCH + "\r\nfirst ").send(edge.readToEnd()).close());
    Peer client =
        client(edge(site))
            .send(request("GET /", "Upgrade: websocket", "Connection: upgrade") + "early ");
    assertThat(client.readHead().status()).isEqualTo(101);
    client.send("late").socket.shutdownOutput();
    assertThat(client.readToEnd()).isEqualTo("first early late");
  }

  @Test
  void aRefusedUpgradeOpensNoTunnel() throws IOException {
    Site site = site(Site.saying("no"));
    Peer client = client(edge(site));
    assertThat(client.ask(request("GET /", "Upgrade: websocket") + request("GET /hidden")).body())
        .isEqualTo("no");
    assertThat(client.hangsUp()).isTrue();
    assertThat(site.heads).hasSize(1);
  }

  @Test
  void eventsArriveOneByOneAndMayPauseLongerThanAResponse() throws Exception {
    CountDownLatch go = new CountDownLatch(1);
    Site site =
        site(
            (head, edge) -> {
              edge.send(
                  "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n");
              go.await();
              edge.send("9\r\ndata: 1\n\n\r\n").readToEnd();
            });
    Duration hour = Duration.ofHours(1);
    Duration second = Duration.ofSeconds(1);
    Edge edge = edge(proxying(groupOf(site).limitedBy(new Timeouts(hour, second, hour), 9)));
    Peer client = client(edge).send(request("GET /events"));
    assertThat(client.readHead().status()).isEqualTo(200);
    await().during(second.plusMillis(400)).until(() -> backend(edge, site.url()).inFlight() == 1);
    go.countDown();
    assertThat(client.readChunk()).isEqualTo("data: 1\n\n");
    client.socket.setSoLinger(true, 0);
    client.close();
    await().until(() -> backend(edge, site.url()).inFlight() == 0);
  }

  private static void pour(Peer into, AtomicLong poured) throws IOException {
    OutputStream out = into.socket.getOutputStream();
    byte[] block = new byte[64 << 10];
    while (poured.get() < LARGE) {
      out.write(block);
      poured.addAndGet(block.length);
    }
  }

  /** The sockets' own buffers take up to about 15 MiB. */
  private static void assertStalls(AtomicLong poured) {
    AtomicLong last = new AtomicLong();
    await()
        .pollInterval(SHORT)
        .until(() -> poured.get() > 0 && last.getAndSet(poured.get()) == poured.get());
    assertThat(poured.get()).isLessThan(LARGE * 3L / 4);
  }

  @Test
  void aClientThatDoesNotReadHoldsTheBackendBack() throws IOException {
    AtomicLong poured = new AtomicLong();
    Site site =
        site(
            (head, edge) ->
                pour(
                    edge.send("HTTP/1.1 200 OK\r\nContent-Length: " + LARGE + "\r\n\r\n"), poured));
    Peer client = client(edge(site)).send(request("GET /"));
    assertStalls(poured);
    client.readHead();
    skip(client);
  }

  @Test
  void aBackendThatDoesNotReadHoldsTheClientBack() throws Exception {
    CountDownLatch go = new CountDownLatch(1);
    Site site =
        site(
            (head, edge) -> {
              go.await();
              skip(edge);
              edge.answer("all");
            });
    Peer client = client(edge(site)).send(request("PUT /", "Content-Length: " + LARGE));
    AtomicLong poured = new AtomicLong();
    FutureTask<String> upload =
        new FutureTask<>(
            () -> {
              pour(client, poured);
              return client.readMessage().body();
            });
    new Thread(upload).start();
    assertStalls(poured);
    go.countDown();
    assertThat(upload.get()).isEqualTo("all");
  }

  private static void skip(Peer peer) throws IOException {
    byte[] block = new byte[64 << 10];
    for (int left = LARGE; left > 0; left -= block.length) {
      assertThat(peer.in.readNBytes(block, 0, block.length)).isEqualTo(block.length);
    }
  }
}
