package dev.ringway.edge;

import static dev.ringway.edge.Frames.DATA;
import static dev.ringway.edge.Frames.END_STREAM;
import static dev.ringway.edge.Frames.GO_AWAY;
import static dev.ringway.edge.Frames.RESET;
import static dev.ringway.edge.Frames.frame;
import static dev.ringway.edge.Frames.head;
import static dev.ringway.edge.Frames.int32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.edge.server.ClientLimits;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** HTTP/2 frame by frame. Real clients are in {@link WebTlsTest}. */
class Http2Test extends Stage {
  private static final int PROTOCOL_ERROR = 1;
  private static final int INTERNAL_ERROR = 2;
  private static final int REFUSED_STREAM = 7;
  private static final int CANCEL = 8;
  private static final int ENHANCE_YOUR_CALM = 11;

  private Frames connect(Edge edge) throws IOException {
    return Frames.over(client(edge));
  }

  @Test
  void aRequestBecomesOneOfHttp1() throws IOException {
    Site site = site(Site.saying("got "));
    Frames client = connect(edge(site));
    client.send(head(1, false, "POST", "/a", "cookie", "a=1", "cookie", "b=2", "te", "trailers"));
    client.send(frame(DATA, 0, 1, "he") + frame(DATA, END_STREAM, 1, "llo"));
    assertThat(client.next(DATA).payload()).isEqualTo("got hello");
    assertThat(site.last().all("cookie")).containsExactly("a=1; b=2");
    assertThat(site.last().header("host")).isEqualTo("site.test");
  }

  @Test
  void nothingCanBeSmuggledIntoHttp1() throws IOException {
    Site site = site(Site.saying(""));
    Frames client = connect(edge(site));
    String[] heads = {
      head(1, true, "GET", "/", "x", "a\r\nforged: 1"),
      head(3, true, "GET /forged", "/"),
      head(5, true, "POST", "/", "transfer-encoding", "chunked"),
      head(7, true, "POST", "/", "content-length", "5"),
      head(9, true, "GET", "/", "a: b", "c"),
      head(11, true, "GET", "/ HTTP/1.1\r\nforged: 1")
    };
    for (String head : heads) {
      assertThat(client.send(head).next(RESET).intAt(0)).isEqualTo(PROTOCOL_ERROR);
    }
    client.send(head(13, true, "GET", "/a/../forged"));
    assertThat(client.next(DATA).payload()).startsWith("400");
    assertThat(site.heads).isEmpty();
  }

  @Test
  void aBodyLongerThanItsHeadSaysIsNotPassedOn() throws Exception {
    CompletableFuture<String> received = new CompletableFuture<>();
    Site site = site((head, edge) -> received.complete(edge.readToEnd()));
    Frames client = connect(edge(site)).send(head(1, false, "POST", "/", "content-length", "1"));
    await().until(() -> !site.heads.isEmpty());
    client.send(frame(DATA, END_STREAM, 1, "x" + Peer.request("GET /forged")));
    assertThat(client.next(RESET).intAt(0)).isEqualTo(PROTOCOL_ERROR);
    assertThat(received.get()).doesNotContain("forged");
  }

  @Test
  void aPostWhoseResponseIsBrokenGets502AndIsSentOnce() throws IOException {
    Site.Script broken =
        (head, edge) -> {
          edge.readBody(head);
          edge.send("HTTP/1.1 200 OK\r\nContent-Le").close();
        };
    Site one = site(broken);
    Site two = site(broken);
    Edge edge = edge(one, two);
    Frames client =
        connect(edge).send(head(1, false, "POST", "/") + frame(DATA, END_STREAM, 1, "x"));
    assertThat(client.next(DATA).payload()).startsWith("502");
    assertThat(one.heads.size() + two.heads.size()).isEqualTo(1);
    assertThat(client(edge).ask(Peer.request("POST /", "Content-Length: 1") + "x").status())
        .isEqualTo(502);
    assertThat(client(edge).ask(Peer.request("POST /")).status()).isEqualTo(502);
    assertThat(one.heads.size() + two.heads.size()).isEqualTo(3);
  }

  @Test
  void aBodyThatIsCutOffResetsItsStream() throws IOException {
    CountDownLatch seen = new CountDownLatch(1);
    Site site =
        site(
            (head, edge) -> {
              edge.send("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n4\r\npart\r\n");
              seen.await();
              edge.close();
            });
    Frames client = connect(edge(site)).send(head(1, true, "GET", "/"));
    assertThat(client.next(DATA).flags() & END_STREAM).isZero();
    seen.countDown();
    assertThat(client.next(RESET).intAt(0)).isEqualTo(INTERNAL_ERROR);
  }

  @Test
  void aFloodOfResetsEndsItsConnectionAndNoOther() throws IOException {
    Edge edge = edge(site(Site.saying("hi", "Cache-Control: max-age=60")));
    get(edge, "/");
    StringBuilder flood = new StringBuilder();
    for (int stream = 1; stream < 1100; stream += 2) {
      flood
          .append(head(stream, false, "POST", "/../refused"))
          .append(frame(RESET, 0, stream, int32(CANCEL)));
    }
    assertThat(connect(edge).send(flood.toString()).next(GO_AWAY).intAt(4))
        .isEqualTo(ENHANCE_YOUR_CALM);
    assertThat(connect(edge).send(head(1, true, "GET", "/")).next(DATA).payload()).isEqualTo("hi");
  }

  @Test
  void clientsThatTakeNothingAreRefusedOnceTheyHoldTooMuchTogether() throws IOException {
    Edge edge = edge(site(Site.saying("x".repeat(100_000), "Cache-Control: max-age=60")));
    get(edge, "/");
    StringBuilder requests = new StringBuilder();
    for (int stream = 1; stream < 240; stream += 2) {
      requests.append(head(stream, true, "GET", "/"));
    }
    // Each holds 12 MB, and there are two loops.
    for (int i = 0; i < 8; i++) {
      connect(edge).send(requests.toString()).next(DATA);
    }
    assertThat(connect(edge).send(requests.toString()).next(RESET).intAt(0))
        .isEqualTo(REFUSED_STREAM);
  }

  @Test
  void aResetFreesTheBackend() throws IOException {
    Site site = site((head, edge) -> edge.readToEnd());
    Edge edge = edge(site);
    Frames client = connect(edge).send(head(1, true, "POST", "/"));
    await().until(() -> !site.heads.isEmpty());
    client.send(frame(RESET, 0, 1, int32(CANCEL)));
    await().until(() -> backend(edge, site.url()).inFlight() == 0);
    await().until(() -> site.connections.get(0).socket.isClosed());
  }

  @Test
  void aStreamWhoseWindowStaysShutIsReset() throws IOException {
    Site site = site(Site.saying("x".repeat(1 << 20)));
    Duration patient = Duration.ofMinutes(1);
    Edge edge =
        edge(proxying(groupOf(site)).clientLimits(new ClientLimits(patient, SHORT, patient)));
    assertThat(connect(edge).send(head(1, true, "GET", "/")).next(RESET).intAt(0))
        .isEqualTo(CANCEL);
    await().until(() -> backend(edge, site.url()).inFlight() == 0);
  }

  @Test
  void aShutdownStillServesARequestThatCrossesItsWarning() throws IOException {
    Edge edge =
        edge(proxying(groupOf(site(Site.saying("hi")))).shutdownLimit(Duration.ofSeconds(20)));
    Frames client = connect(edge).send(head(1, false, "POST", "/"));
    await().until(() -> edge.figures().get("requests") == 1);
    CompletableFuture<Void> closed = CompletableFuture.runAsync(edge::close);
    assertThat(client.next(GO_AWAY).intAt(0)).isEqualTo(Integer.MAX_VALUE);
    assertThat(client.send(head(3, true, "GET", "/")).next(DATA).payload()).isEqualTo("hi");
    client.send(frame(DATA, END_STREAM, 1, "!"));
    assertThat(client.next(DATA).payload()).isEqualTo("hi!");
    assertThat(client.next(GO_AWAY).intAt(0)).isEqualTo(3);
    closed.join();
  }
}
