package dev.ringway.edge;

import static dev.ringway.edge.Peer.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.Collections;
import org.junit.jupiter.api.Test;

class HeadBudgetTest extends Stage {
  private static final int REFUSED_STREAM = 7;

  /** The edge has room for one head with these, and not for two. */
  private static final int FIELDS = 1000;

  private static final String LARGE = "a:b\r\n".repeat(FIELDS) + "c:d";

  private Edge edge() throws IOException {
    Site site =
        site(
            (head, edge) -> {
              if (!head.toString().contains("/unanswered")) {
                edge.send("HTTP/1.1 204 No Content\r\n\r\n");
              }
            });
    EdgeSettings settings = proxying(groupOf(site));
    settings.headBytes = 250_000;
    return edge(settings);
  }

  @Test
  void largeHeadsShareALimitThatSparesSmallOnes() throws IOException {
    Edge edge = edge();
    Peer holder = client(edge);
    assertThat(holder.ask(request("GET /", LARGE)).status()).isEqualTo(204);

    assertThat(get(edge, "/", LARGE).status()).isEqualTo(503);
    assertThat(client(edge).ask("GET / HTTP/1.1\r\n" + LARGE).status()).isEqualTo(503);
    String trailers = request("POST /unanswered", "Transfer-Encoding: chunked") + "0\r\n" + LARGE;
    assertThat(client(edge).ask(trailers).status()).isEqualTo(503);
    assertThat(get(edge, "/").status()).isEqualTo(204);

    holder.close();
    await().until(() -> get(edge, "/", LARGE).status() == 204);
  }

  @Test
  void eachOpenStreamCounts() throws IOException {
    Edge edge = edge();
    String[] fields = Collections.nCopies(2 * FIELDS, "a").toArray(String[]::new);
    Frames client =
        Frames.over(client(edge))
            .send(Frames.head(1, true, "GET", "/unanswered", fields))
            .send(Frames.head(3, true, "GET", "/", fields));

    Frames.Frame reset = client.next(Frames.RESET);
    assertThat(reset.stream()).isEqualTo(3);
    assertThat(reset.intAt(0)).isEqualTo(REFUSED_STREAM);

    client.peer().close();
    await().until(() -> get(edge, "/", LARGE).status() == 204);
  }
}
