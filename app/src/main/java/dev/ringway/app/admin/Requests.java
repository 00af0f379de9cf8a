package dev.ringway.app.admin;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_UNSUPPORTED_TYPE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Checks and reads requests. The API has no password, so no web page may get a browser to use it.
 */
final class Requests {
  static final int MAX_BODY_BYTES = 1 << 20;

  private static final Pattern LOOPBACK =
      Pattern.compile("(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");

  private Requests() {}

  static void requireLocal(HttpExchange exchange) {
    String host = header(exchange, "Host");
    if (!LOOPBACK.matcher(host).matches()) {
      throw new Rejection(HTTP_FORBIDDEN, "the Host is not loopback; use 127.0.0.1 or localhost");
    }
    String origin = header(exchange, "Origin");
    if (!origin.isEmpty() && !origin.equals("http://" + host)) {
      throw new Rejection(HTTP_FORBIDDEN, "the Origin is another site; send none");
    }
  }

  static void requireMethod(HttpExchange exchange, String method) {
    if (!exchange.getRequestMethod().equals(method)) {
      exchange.getResponseHeaders().set("Allow", method);
      throw new Rejection(HTTP_BAD_METHOD, "this path takes another method; use " + method);
    }
  }

  static Order order(HttpExchange exchange) throws IOException {
    byte[] body = postedJson(exchange);
    Order order = body.length == 0 ? new Order() : Json.readOrder(body, Order.class);
    order.pool = order.pool != null ? order.pool : pool(exchange);
    return order;
  }

  static BalancerOrder balancerOrder(HttpExchange exchange) throws IOException {
    byte[] body = postedJson(exchange);
    return body.length == 0 ? new BalancerOrder() : Json.readOrder(body, BalancerOrder.class);
  }

  private static byte[] postedJson(HttpExchange exchange) throws IOException {
    requireMethod(exchange, "POST");
    if (!header(exchange, "Content-Type").matches("application/json\\s*(;.*)?")) {
      throw new Rejection(HTTP_UNSUPPORTED_TYPE, "send 'Content-Type: application/json'");
    }
    byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
    if (body.length > MAX_BODY_BYTES) {
      throw new Rejection(HTTP_ENTITY_TOO_LARGE, "the body is too large; send at most 1 MiB");
    }
    return body;
  }

  static @Nullable String pool(HttpExchange exchange) {
    String query = Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), "");
    return Arrays.stream(query.split("&"))
        .filter(pair -> pair.startsWith("pool="))
        .map(pair -> URLDecoder.decode(pair.substring("pool=".length()), UTF_8))
        .findFirst()
        .orElse(null);
  }

  private static String header(HttpExchange exchange, String name) {
    return Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "")
        .toLowerCase(Locale.ROOT);
  }
}
