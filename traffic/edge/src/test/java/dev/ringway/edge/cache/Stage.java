package dev.ringway.edge.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.edge.http.Caller;
import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Request;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.Loop;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Two real loops, a cache with a clock that the test moves, and an origin that it plays. */
public final class Stage implements AfterEachCallback {
  static final long START = 1_800_000_000_000L;

  private static final List<Loop> LOOPS = EventLoops.start("stage", 2).loops();

  public final FakeOrigin origin = new FakeOrigin();
  public Handler handler;

  final AtomicLong clock = new AtomicLong(START);
  HttpCache cache;

  private int requests;

  public Stage() {
    use(CacheLimits.of(32 << 20), CachePolicy.DEFAULTS);
  }

  void use(CacheLimits limits, CachePolicy policy) {
    cache = new HttpCache(limits, LOOPS.size(), clock::get);
    handler = cache.over(origin, policy);
  }

  public void cacheInFrontOf(Handler other) {
    clock.set(System.currentTimeMillis());
    handler = cache.over(other, CachePolicy.DEFAULTS);
  }

  static Loop loop() {
    return loop(0);
  }

  static Loop loop(int turn) {
    return LOOPS.get(turn % LOOPS.size());
  }

  /** Runs a task on a loop, and then all that it sets off on either. */
  static void run(Loop loop, Runnable task) {
    CompletableFuture.runAsync(task, loop).join();
    for (int hop = 0; hop < 4; hop++) {
      LOOPS.forEach(each -> CompletableFuture.runAsync(() -> {}, each).join());
    }
  }

  /** From lines such as {@code Age: 5}; a bar also separates lines. */
  public static HttpHeaders headers(String... lines) {
    HttpHeaders headers = new DefaultHttpHeaders();
    Stream.of(lines)
        .flatMap(Pattern.compile("\\|")::splitAsStream)
        .filter(line -> !line.isBlank())
        .map(line -> line.split(":", 2))
        .forEach(line -> headers.add(line[0].strip(), line[1].strip()));
    return headers;
  }

  /** Text in which no piece is like another. */
  public static String text(int length) {
    Random random = new Random(length);
    byte[] letters = new byte[length];
    for (int at = 0; at < length; at++) {
      letters[at] = (byte) ('a' + random.nextInt(26));
    }
    return new String(letters, ISO_8859_1);
  }

  void pass(long seconds) {
    clock.addAndGet(1000 * seconds);
  }

  String date(long secondsFromNow) {
    return HttpDates.format(clock.get() + 1000 * secondsFromNow);
  }

  long figure(String name) {
    return cache.stats().get(name);
  }

  public Answer get(String url, String... headers) {
    return send("GET", url, new Answer(), headers);
  }

  /** Each request comes on the other loop. A path alone is one of http://shop.test. */
  public Answer send(String method, String url, Answer answer, String... headers) {
    String[] parts = (url.startsWith("/") ? "http://shop.test" + url : url).split("/", 4);
    Loop loop = loop(requests++);
    Request request =
        new Request(
            loop,
            Caller.EDGE,
            HttpMethod.valueOf(method),
            parts[0].equals("https:"),
            parts[2],
            "/" + parts[3],
            headers(headers),
            null);
    answer.loop = loop;
    run(loop, () -> handler.handle(request, answer));
    return answer;
  }

  /** A GET that must reach the origin, which answers 200. */
  Answer fill(String url, String body, String... responseHeaders) {
    Answer answer = get(url);
    origin.take().respond(200, body, responseHeaders);
    return answer;
  }

  /** Whether a GET is answered without the origin. If not, its fetch fails. */
  boolean has(String url, String... headers) {
    get(url, headers);
    if (origin.waiting() == 0) {
      return true;
    }
    origin.take().fail();
    return false;
  }

  @Override
  public void afterEach(ExtensionContext context) {
    assertThat(origin.waiting()).as("requests that the test did not expect at the origin").isZero();
    assertThat(figure("shared_fetches")).as("fetches left behind").isZero();
    assertThat(figure("buffered_bytes")).as("buffers left behind").isZero();
  }
}
