package dev.ringway.app.admin;

import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.net.HttpURLConnection.HTTP_UNSUPPORTED_TYPE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.ringway.app.input.Parse;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** One request to the admin API. */
public final class Request {
  static final int MAX_BODY_BYTES = 1 << 20;
  static final int SMALL_BODY_BYTES = 16 << 10;
  static final int MAX_LARGE_BODIES = 4;

  /** Shared by the process, as the heap is. */
  private static final Semaphore LARGE_BODIES = new Semaphore(MAX_LARGE_BODIES);

  private final HttpExchange exchange;
  private final String route;
  private final boolean needsPoolsPassword;

  Request(HttpExchange exchange, String route, boolean needsPoolsPassword) {
    this.needsPoolsPassword = needsPoolsPassword;
    this.exchange = exchange;
    this.route = route;
  }

  /** Returns what follows the prefix of a route that has one. */
  public String rest() {
    return exchange.getRequestURI().getPath().substring(route.length());
  }

  /** Returns a parameter of the query, decoded as UTF-8. */
  public @Nullable String parameter(String name) {
    byte[] bytes = bytesOf(name);
    return bytes == null ? null : new String(bytes, UTF_8);
  }

  /** Returns a parameter that need not be text. */
  byte @Nullable [] bytesOf(String name) {
    String query = Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), "");
    return Arrays.stream(query.split("&"))
        .filter(pair -> pair.startsWith(name + "="))
        .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), ISO_8859_1))
        .map(text -> text.getBytes(ISO_8859_1))
        .findFirst()
        .orElse(null);
  }

  /** Returns a header, or the empty string. */
  public String header(String name) {
    return Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
  }

  /**
   * Refuses what is private to a pool, if the process has no token and the request lacks the pool's
   * password. Otherwise any user of the machine could add a server, and be sent keys and password.
   */
  void requireAccessTo(RingApi pool) {
    String password = pool.password();
    if (needsPoolsPassword && password != null && !Token.isIn(header("Authorization"), password)) {
      throw new Rejection(
          HTTP_UNAUTHORIZED,
          ("this needs the password of pool '%s'; send 'Authorization: Bearer PASSWORD' with its"
                  + " handover password, or else its servers' or its own")
              .formatted(pool.pool()));
    }
  }

  /** Reads the body. A web page of another site cannot send this type without asking first. */
  <T> T json(Class<T> type) throws IOException {
    if (!header("Content-Type").matches("(?i)application/json\\s*(;.*)?")) {
      throw new Rejection(HTTP_UNSUPPORTED_TYPE, "send 'Content-Type: application/json'");
    }
    InputStream input = exchange.getRequestBody();
    byte[] start = input.readNBytes(SMALL_BODY_BYTES + 1);
    if (start.length <= SMALL_BODY_BYTES) {
      return Json.readOrder(start.length == 0 ? "{}".getBytes(UTF_8) : start, type);
    }
    if (!LARGE_BODIES.tryAcquire()) {
      throw new Rejection(
          HTTP_UNAVAILABLE, MAX_LARGE_BODIES + " bodies over 16 KiB are being read; try again");
    }
    try {
      byte[] body = Arrays.copyOf(start, MAX_BODY_BYTES + 1);
      int length = start.length + input.readNBytes(body, start.length, body.length - start.length);
      if (length > MAX_BODY_BYTES) {
        throw new Rejection(HTTP_ENTITY_TOO_LARGE, "the body is too large; send at most 1 MiB");
      }
      return Json.readOrder(Arrays.copyOf(body, length), type);
    } finally {
      LARGE_BODIES.release();
    }
  }

  /** Reads the rest of the path as an action. */
  <A extends Enum<A>> A action(Class<A> actions) {
    try {
      return Parse.choice(rest(), actions);
    } catch (IllegalArgumentException e) {
      throw new Rejection(HTTP_NOT_FOUND, String.valueOf(e.getMessage()));
    }
  }
}
