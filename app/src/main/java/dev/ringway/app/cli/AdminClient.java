package dev.ringway.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.app.admin.Json;
import dev.ringway.app.admin.Token;
import dev.ringway.app.input.Failure;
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
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Calls the admin API. A question goes to the first server that answers it; an order goes once, to
 * the server that answered last. A refusal is thrown as a {@link UserException}.
 */
public final class AdminClient {
  private static final Duration QUESTION_TIMEOUT = Duration.ofSeconds(5);

  /** Planning lists every key of the ring. */
  private static final Duration ORDER_TIMEOUT = Duration.ofMinutes(30);

  private static final int MAX_ANSWER_BYTES = 16 << 20;

  private final List<Address.Tcp> servers;
  private final @Nullable Token token;
  private final @Nullable SSLContext tls;
  private int current;

  /** Without TLS, and with the environment's token, which a child process has too. */
  public AdminClient(List<Address.Tcp> servers) {
    this(servers, Token.findToSend(null), null);
  }

  AdminClient(List<Address.Tcp> servers, @Nullable Token token, @Nullable SSLContext tls) {
    this.servers = List.copyOf(servers);
    this.token = token;
    this.tls = tls;
  }

  /** Where the next order goes. */
  public Address.Tcp address() {
    return servers.get(current);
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

  /** Says what to start, for a kind of server. */
  public UserException unreachable(Exception cause, String whatToStart, String server) {
    String where = servers.stream().map(Address::toString).collect(Collectors.joining(" or "));
    if (cause instanceof NotReadyException) {
      return new UserException(
          Failure.UNREACHABLE,
          "The %s at %s is starting or stopping. Try again when it is ready."
              .formatted(server, where));
    }
    if (cause instanceof SSLException) {
      return new UserException(
          Failure.UNREACHABLE,
          Spelling.printable(
              ("TLS with %s failed (%s). Give the CA of its certificate as --admin-ca, and a name"
                      + " from the certificate as --admin.")
                  .formatted(where, cause.getMessage())));
    }
    return new UserException(
        Failure.UNREACHABLE,
        (cause instanceof ConnectException ? "Nothing listens on " : "No admin API answers on ")
            + where
            + ". Start %s; if one runs, give its admin port as --admin HOST:PORT."
                .formatted(whatToStart)
            + " Without --admin-bind the port is open only on the %s's own machine."
                .formatted(server)
            + (tls == null && !(cause instanceof ConnectException)
                ? " If it speaks TLS, add --admin-tls."
                : ""));
  }

  public String ask(String path) throws IOException {
    for (int tried = 1; ; tried++) {
      try {
        return answer(open(path, QUESTION_TIMEOUT));
      } catch (IOException e) {
        current = (current + 1) % servers.size();
        if (tried == servers.size()) {
          throw e;
        }
      }
    }
  }

  private HttpURLConnection open(String path, Duration timeout) throws IOException {
    URI uri = URI.create((tls == null ? "http://" : "https://") + address() + path);
    HttpURLConnection http = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
    if (tls != null) {
      ((HttpsURLConnection) http).setSSLSocketFactory(tls.getSocketFactory());
    }
    if (token != null) {
      http.setRequestProperty("Authorization", token.authorization());
    }
    http.setInstanceFollowRedirects(false);
    http.setConnectTimeout((int) QUESTION_TIMEOUT.toMillis());
    http.setReadTimeout((int) timeout.toMillis());
    return http;
  }

  private String answer(HttpURLConnection http) throws IOException {
    int status = http.getResponseCode();
    if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
      throw new UserException(
          Failure.REFUSED,
          "%s %s. Give the one that it started with or, if none, the pool's password (the handover's, or else the servers'), as %s FILE or in %s."
              .formatted(
                  address(),
                  token == null ? "asks for its admin token" : "has another admin token",
                  Token.FLAG,
                  Token.VARIABLE));
    }
    if (status == HttpURLConnection.HTTP_UNAVAILABLE && http.getRequestMethod().equals("GET")) {
      throw new NotReadyException();
    }
    boolean succeeded = status == HttpURLConnection.HTTP_OK;
    try (InputStream in = succeeded ? http.getInputStream() : http.getErrorStream()) {
      if (in == null || !"application/json".equals(http.getContentType())) {
        throw new IOException("another program answers");
      }
      String text = new String(in.readNBytes(MAX_ANSWER_BYTES), UTF_8);
      if (succeeded) {
        return text;
      }
      String error = Json.readAnswer(text, Json.Failure.class).error();
      throw new UserException(
          Failure.REFUSED, Spelling.printable(error != null ? error : "the router failed"));
    }
  }

  private static final class NotReadyException extends IOException {}
}
