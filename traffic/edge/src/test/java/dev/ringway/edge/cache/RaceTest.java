package dev.ringway.edge.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.edge.http.Caller;
import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import dev.ringway.transport.Loop;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Clients on two threads, an origin that changes, fails and cuts bodies off, purges from either
 * thread, and a cache too small for it all. No whole response may be mixed, meant for another
 * request, or older than a purge that had returned when it was asked for.
 */
class RaceTest {
  private static final int URLS = 12;
  private static final int CLIENTS = 16;
  private static final int REQUESTS = 100;
  private static final int[] LENGTHS = {300, 20_000, 140_000, 400_000};

  @RegisterExtension final Stage stage = new Stage();

  private final Random random = new Random(7);
  private final AtomicLongArray versions = new AtomicLongArray(URLS);
  private final AtomicLongArray purgedUpTo = new AtomicLongArray(URLS);
  private final Queue<String> violations = new LinkedBlockingQueue<>();
  private final AtomicInteger whole = new AtomicInteger();
  private final Semaphore answers = new Semaphore(0);

  @Test
  void noResponseIsMixedMisdirectedOrOlderThanAPurge() throws InterruptedException {
    stage.use(new CacheLimits(4 << 20, 1 << 20), CachePolicy.DEFAULTS);
    stage.handler = stage.cache.over(this::serve, CachePolicy.DEFAULTS);
    IntStream.range(0, CLIENTS).forEach(client -> ask(Stage.loop(client), REQUESTS));

    assertThat(answers.tryAcquire(CLIENTS * REQUESTS, 60, TimeUnit.SECONDS))
        .as("no request hangs")
        .isTrue();
    await().until(() -> stage.figure("shared_fetches") + stage.figure("buffered_bytes") == 0);
    assertThat(violations).isEmpty();
    assertThat(whole).hasValueGreaterThan(CLIENTS * REQUESTS / 2);
    assertThat(List.of("hits", "collapsed", "evictions", "fetches_revalidated", "fetches_cut_off"))
        .allMatch(name -> stage.figure(name) > 0);
  }

  private void changeAndPurge() {
    int url = random.nextInt(URLS);
    long version = versions.incrementAndGet(url);
    String name = "http://shop.test/" + url + "/";
    stage.cache.purge(
        List.of(Purge.url(name), Purge.prefix(name), Purge.tag("t" + url)).get(random.nextInt(3)));
    purgedUpTo.accumulateAndGet(url, version, Math::max);
    stage.pass(random.nextInt(2));
  }

  private static String stamp(int url, long version, String plan) {
    return "%03d%06d%s".formatted(url, version, url % 3 == 0 ? plan : "-");
  }

  private static String bodyOf(int url, String stamp) {
    return stamp.repeat(LENGTHS[url % LENGTHS.length] / stamp.length());
  }

  @SuppressWarnings("FutureReturnValueIgnored") // An errand does not fail.
  private void ask(Loop loop, int left) {
    int url = random.nextInt(URLS);
    String plan = "" + random.nextInt(2);
    long atLeast = purgedUpTo.get(url);
    Request request =
        new Request(
            loop,
            Caller.EDGE,
            HttpMethod.GET,
            false,
            "shop.test",
            "/" + url + "/",
            Stage.headers("Plan: " + plan),
            null);
    CompletableFuture.completedFuture(request)
        .thenComposeAsync(
            each -> Errand.run(stage.handler, each, 1 << 20, Duration.ofMinutes(1)), loop)
        .thenAccept(
            result -> {
              if (result.status() == 200) {
                whole.incrementAndGet();
                long version = Long.parseLong(result.headers().get("Version"));
                if (version < atLeast
                    || !result.text().equals(bodyOf(url, stamp(url, version, plan)))) {
                  violations.add(
                      "URL %d, version %d, purged up to %d".formatted(url, version, atLeast));
                }
              }
              if (left % 10 == 0) {
                changeAndPurge();
              }
              answers.release();
              if (left > 1) {
                ask(loop, left - 1);
              }
            });
  }

  private void serve(Request request, ResponseSink response) {
    int url = Integer.parseInt(request.target().replace("/", ""));
    long version = versions.get(url);
    String stamp = stamp(url, version, request.headers().get("Plan"));
    String tag = '"' + stamp + '"';
    boolean unchanged = tag.equals(request.headers().get("If-None-Match"));
    String body = unchanged ? "" : bodyOf(url, stamp);
    HttpHeaders headers =
        Stage.headers(
            "Cache-Control: max-age=3, stale-while-revalidate=2 | Cache-Tag: t" + url,
            "Version: " + version + " | ETag: " + tag,
            url % 3 == 0 ? "Vary: Plan" : "",
            random.nextBoolean() ? "Content-Length: " + body.length() : "");
    Deque<Runnable> steps = new ArrayDeque<>();
    steps.add(() -> response.head(HttpResponseStatus.valueOf(unchanged ? 304 : 200), headers));
    for (int at = 0; at < body.length(); at += 90_000) {
      byte[] part = body.substring(at, Math.min(body.length(), at + 90_000)).getBytes(ISO_8859_1);
      steps.add(() -> response.chunk(Unpooled.wrappedBuffer(part)));
    }
    if (random.nextInt(10) == 0) {
      steps.removeLast();
      steps.add(() -> response.abort(Failure.Kind.PERHAPS_SENT.because("planted")));
    } else {
      steps.add(() -> response.end(EmptyHttpHeaders.INSTANCE));
    }
    play(request.loop(), steps);
  }

  /** Other work comes between any two steps. */
  private static void play(Loop loop, Deque<Runnable> steps) {
    if (!steps.isEmpty()) {
      loop.execute(
          () -> {
            steps.remove().run();
            play(loop, steps);
          });
    }
  }
}
