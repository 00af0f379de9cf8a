package dev.ringway.app.admin;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.ringway.app.admin.Routes.Route;
import dev.ringway.app.input.UserException;
import dev.ringway.cluster.CoordinatorException;
import dev.ringway.ring.change.ChangeRefusedException;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes one request through the guard to its handler, and sends what comes of it. */
final class Answers {
  private static final Logger LOG = LoggerFactory.getLogger(Answers.class);
  private static final int SEND_LIMIT_SECONDS = 30;

  /** No other site may frame the console, to trick an operator into a click, or embed an answer. */
  private static final Map<String, String> HEADERS =
      Map.of(
          "Cache-Control", "no-store",
          "X-Content-Type-Options", "nosniff",
          "X-Frame-Options", "DENY",
          "Cross-Origin-Resource-Policy", "same-origin");

  private Answers() {}

  static void serve(HttpExchange exchange, Routes routes, Guard guard) throws IOException {
    try (exchange) {
      Content content;
      try {
        Object answer = answer(exchange, routes, guard);
        content = answer instanceof Content own ? own : Content.json(HTTP_OK, Json.write(answer));
      } catch (RuntimeException e) {
        content = Content.json(statusOf(e), Json.write(new Json.Failure(e.getMessage())));
      }
      sendInTime(exchange, content);
    }
  }

  private static Object answer(HttpExchange exchange, Routes routes, Guard guard)
      throws IOException {
    Route route = routes.find(exchange.getRequestURI().getPath());
    Request request = new Request(exchange, route.path(), guard.leavesToThePool(route.access()));
    guard.admit(request, route.access());
    String method = isHead(exchange) ? "GET" : exchange.getRequestMethod();
    if (!route.method().isEmpty() && !route.method().equals(method)) {
      exchange.getResponseHeaders().set("Allow", route.method());
      throw new Rejection(HTTP_BAD_METHOD, "this path takes another method; use " + route.method());
    }
    return route.handler().answer(request);
  }

  private static int statusOf(RuntimeException failure) {
    if (failure instanceof Rejection rejection) {
      return rejection.status();
    }
    if (failure instanceof UserException
        || failure instanceof ChangeRefusedException
        || failure instanceof CoordinatorException) {
      return HTTP_CONFLICT;
    }
    if (failure instanceof IllegalArgumentException) {
      return HTTP_BAD_REQUEST;
    }
    LOG.error("The admin API failed", failure);
    return HTTP_INTERNAL_ERROR;
  }

  /** A write has no timeout of its own, but an interrupt ends it and closes the connection. */
  @SuppressWarnings("FutureReturnValueIgnored") // the stage only interrupts
  private static void sendInTime(HttpExchange exchange, Content content) throws IOException {
    Thread sender = Thread.currentThread();
    CompletableFuture<Void> sent = new CompletableFuture<>();
    sent.orTimeout(SEND_LIMIT_SECONDS, TimeUnit.SECONDS)
        .whenComplete(
            (done, late) -> {
              if (late != null) {
                sender.interrupt();
              }
            });
    try {
      send(exchange, content);
    } finally {
      sent.complete(null);
    }
  }

  private static void send(HttpExchange exchange, Content content) throws IOException {
    Headers headers = exchange.getResponseHeaders();
    HEADERS.forEach(headers::set);
    content.headers().forEach(headers::set);
    headers.set("Content-Type", content.type());
    if (content.status() == HTTP_UNAUTHORIZED) {
      headers.set("WWW-Authenticate", "Bearer");
    }
    if (isHead(exchange) || content.body().length == 0) {
      exchange.sendResponseHeaders(content.status(), -1);
    } else {
      exchange.sendResponseHeaders(content.status(), content.body().length);
      exchange.getResponseBody().write(content.body());
      exchange.getResponseBody().flush();
    }
  }

  private static boolean isHead(HttpExchange exchange) {
    return exchange.getRequestMethod().equals("HEAD");
  }
}
