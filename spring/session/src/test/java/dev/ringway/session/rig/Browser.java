package dev.ringway.session.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.net.HttpCookie;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One user's cookies. It sends the headers of a real browser, and follows no redirect. */
public final class Browser {
  public static final String SESSION = "SESSION";

  private static final HttpClient PLAIN =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final String[] HEADERS = {
    "Accept",
        "text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,image/apng,*/*;q=0.8,application/signed-exchange;v=b3;q=0.7",
    "Accept-Language", "en-GB,en-US;q=0.9,en;q=0.8",
    "Sec-Ch-Ua", "\"Chromium\";v=\"140\", \"Not=A?Brand\";v=\"24\"",
    "Sec-Fetch-Dest", "document",
    "Sec-Fetch-Mode", "navigate",
    "Upgrade-Insecure-Requests", "1",
    "User-Agent",
        "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"
  };

  public interface Held {
    HttpResponse<String> finish();
  }

  public final Map<String, String> cookies = new ConcurrentHashMap<>();
  private final HttpClient client;
  private final String origin;

  public Browser(int port) {
    this(PLAIN, "http://127.0.0.1:" + port);
  }

  public Browser(HttpClient client, String origin) {
    this.client = client;
    this.origin = origin;
  }

  /** Returns another browser that has the cookies that this one has now. */
  public Browser copy() {
    return withCookies(new Browser(client, origin));
  }

  public Browser copyAt(int port) {
    return withCookies(new Browser(port));
  }

  private Browser withCookies(Browser other) {
    other.cookies.putAll(cookies);
    return other;
  }

  public String sessionCookie() {
    return cookies.get(SESSION);
  }

  public HttpResponse<String> get(String path) {
    return send(request(path), BodyHandlers.ofString()).join();
  }

  /** Posts a form, with the session's CSRF token. */
  public HttpResponse<String> submit(String path, String form) {
    String body = form + "&_csrf=" + URLEncoder.encode(get("/token").body(), UTF_8);
    return send(
            request(path)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(body)),
            BodyHandlers.ofString())
        .join();
  }

  public HttpResponse<String> logIn(String name) {
    return submit("/login", "username=" + name + "&password=sesame");
  }

  public HttpResponse<String> run(Scripts.Script script) {
    return start(script, BodyHandlers.ofString()).join();
  }

  public <T> CompletableFuture<HttpResponse<T>> start(
      Scripts.Script script, HttpResponse.BodyHandler<T> body) {
    return send(request(Scripts.urlOf(script)), body);
  }

  public HttpResponse<String> change(Consumer<HttpSession> change) {
    return run(
        (request, response) -> {
          change.accept(request.getSession());
          return "ok";
        });
  }

  public Browser set(String name, Object value) {
    assertThat(change(session -> session.setAttribute(name, value)).body()).isEqualTo("ok");
    return this;
  }

  /** Returns the attribute as text, or "no session". */
  public String read(String name) {
    return inSession(session -> session.getAttribute(name));
  }

  public String inSession(Function<HttpSession, Object> question) {
    HttpResponse<String> answer =
        run(
            (request, response) -> {
              HttpSession session = request.getSession(false);
              return session == null ? "no session" : String.valueOf(question.apply(session));
            });
    return answer.statusCode() == 200 ? answer.body() : "status " + answer.statusCode();
  }

  /** Begins a request that loads the session, and does the rest only when it is told to finish. */
  public Held holdRequest(Consumer<HttpServletRequest> rest) {
    var loaded = new CompletableFuture<Void>();
    var released = new CompletableFuture<Void>();
    var answer =
        start(
            (request, response) -> {
              HttpSession session = request.getSession();
              Collections.list(session.getAttributeNames()).forEach(session::getAttribute);
              loaded.complete(null);
              released.get(1, TimeUnit.MINUTES);
              rest.accept(request);
              return "ok";
            },
            BodyHandlers.ofString());
    CompletableFuture.anyOf(loaded, answer).join();
    return () -> {
      released.complete(null);
      return answer.join();
    };
  }

  public static List<String> sessionCookiesOf(HttpResponse<?> response) {
    return response.headers().allValues("Set-Cookie").stream()
        .filter(header -> header.startsWith(SESSION + "="))
        .toList();
  }

  private HttpRequest.Builder request(String path) {
    var request =
        HttpRequest.newBuilder(URI.create(origin).resolve(path))
            .headers(HEADERS)
            .timeout(Duration.ofMinutes(1));
    if (!cookies.isEmpty()) {
      request.header(
          "Cookie",
          cookies.entrySet().stream().map(Object::toString).collect(Collectors.joining("; ")));
    }
    return request;
  }

  private <T> CompletableFuture<HttpResponse<T>> send(
      HttpRequest.Builder request, HttpResponse.BodyHandler<T> body) {
    return client
        .sendAsync(request.build(), body)
        .thenApply(
            response -> {
              response.headers().allValues("Set-Cookie").forEach(this::keep);
              return response;
            });
  }

  private void keep(String header) {
    HttpCookie cookie = HttpCookie.parse(header).get(0);
    if (cookie.getValue().isEmpty()) {
      cookies.remove(cookie.getName());
    } else {
      cookies.put(cookie.getName(), cookie.getValue());
    }
  }
}
