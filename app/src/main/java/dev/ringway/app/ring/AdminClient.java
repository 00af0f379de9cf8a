package dev.ringway.app.ring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.app.admin.Json;
import dev.ringway.app.admin.Order;
import dev.ringway.app.admin.Outcome;
import dev.ringway.app.admin.RingApi.Action;
import dev.ringway.app.admin.RingReport;
import dev.ringway.app.input.Spelling;
import dev.ringway.app.input.UserException;
import dev.ringway.transport.Address;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Calls the admin API. A question goes to the first router that answers it; an order goes once, to
 * the router that answered last. A refusal is thrown as a {@link UserException}.
 */
public final class AdminClient {
  private static final Duration QUESTION_TIMEOUT = Duration.ofSeconds(5);

  /** Planning lists every key of the ring. */
  private static final Duration ORDER_TIMEOUT = Duration.ofMinutes(30);

  private static final int MAX_ANSWER_BYTES = 16 << 20;

  private final List<Address.Tcp> routers;
  private int current;

  public AdminClient(List<Address.Tcp> routers) {
    this.routers = List.copyOf(routers);
  }

  List<String> pools() {
    try {
      return Json.readAnswer(ask("/pools"), Json.PoolNames.class).pools();
    } catch (IOException | IllegalArgumentException e) {
      throw unreachable(e);
    }
  }

  RingReport report(String pool) throws IOException {
    return Json.readAnswer(reportText(pool), RingReport.class);
  }

  String reportText(String pool) throws IOException {
    return ask("/ring?pool=" + URLEncoder.encode(pool, UTF_8));
  }

  Outcome order(Action action, Order order) {
    try {
      String path = "/ring/" + Spelling.normalize(action.name());
      return Json.readAnswer(post(path, order), Outcome.class);
    } catch (IOException e) {
      throw new UserException(
          ("The router at %s did not answer the order, which may or may not have taken effect. See"
                  + " 'ringway ring status'.")
              .formatted(routers.get(current)));
    }
  }

  /** Sends an order once, and returns the answer's text. */
  public String post(String path, Object order) throws IOException {
    byte[] body = Json.write(order).getBytes(UTF_8);
    HttpURLConnection http = open(path, ORDER_TIMEOUT);
    http.setDoOutput(true);
    http.setRequestProperty("Content-Type", "application/json");
    // Without this, the JDK sends a POST again when its answer is lost.
    http.setFixedLengthStreamingMode(body.length);
    try (OutputStream out = http.getOutputStream()) {
      out.write(body);
    }
    return answer(http);
  }

  UserException unreachable(Exception cause) {
    return unreachable(cause, "'ringway up', or a router with --zookeeper", "router");
  }

  /** Says what to start, for a kind of server. */
  public UserException unreachable(Exception cause, String whatToStart, String server) {
    String where = routers.stream().map(Address::toString).collect(Collectors.joining(" or "));
    return new UserException(
        (cause instanceof ConnectException ? "Nothing listens on " : "No admin API answers on ")
            + where
            + ". Start %s; if one runs, give its admin port as --admin HOST:PORT."
                .formatted(whatToStart)
            + " The port is open only on the %s's own machine.".formatted(server));
  }

  public String ask(String path) throws IOException {
    for (int tried = 1; ; tried++) {
      try {
        return answer(open(path, QUESTION_TIMEOUT));
      } catch (IOException e) {
        current = (current + 1) % routers.size();
        if (tried == routers.size()) {
          throw e;
        }
      }
    }
  }

  private HttpURLConnection open(String path, Duration timeout) throws IOException {
    URI uri = URI.create("http://" + routers.get(current) + path);
    HttpURLConnection http = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
    http.setInstanceFollowRedirects(false);
    http.setConnectTimeout((int) QUESTION_TIMEOUT.toMillis());
    http.setReadTimeout((int) timeout.toMillis());
    return http;
  }

  private static String answer(HttpURLConnection http) throws IOException {
    boolean succeeded = http.getResponseCode() == HttpURLConnection.HTTP_OK;
    try (InputStream in = succeeded ? http.getInputStream() : http.getErrorStream()) {
      if (in == null || !"application/json".equals(http.getContentType())) {
        throw new IOException("another program answers");
      }
      String text = new String(in.readNBytes(MAX_ANSWER_BYTES), UTF_8);
      if (succeeded) {
        return text;
      }
      String error = Json.readAnswer(text, Json.Failure.class).error();
      throw new UserException(Spelling.printable(error != null ? error : "the router failed"));
    }
  }
}
