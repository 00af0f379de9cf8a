package dev.ringway.fuzz;

import static dev.ringway.fuzz.Oracles.require;

import dev.ringway.edge.cache.CacheLimits;
import dev.ringway.edge.cache.CachePolicy;
import dev.ringway.edge.cache.HttpCache;
import dev.ringway.edge.http.Handler;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/** Requests two seconds apart, through the cache. It gives out only what it may have stored. */
final class CacheCheck {
  private static final long START = Instant.parse("2030-01-01T00:00:00Z").toEpochMilli();
  private static final AtomicLong NOW = new AtomicLong();
  private static final AtomicLong RUNS = new AtomicLong();
  private static final HttpCache CACHE = new HttpCache(CacheLimits.of(8 << 20), 1, NOW::get);

  private CacheCheck() {}

  static void verify(byte[] input) {
    if (HttpChecks.isHttp2(input)) {
      return;
    }
    NOW.set(START);
    HttpRun run = new HttpRun(HttpChecks.scriptOf(input), Oracles.pieces(input), CacheCheck::over);
    List<HttpMessage> responses = run.responses();
    for (HttpMessage response : responses) {
      List<String> statuses = response.valuesOf("cache-status");
      if (!statuses.isEmpty() && statuses.get(statuses.size() - 1).startsWith("ringway; hit")) {
        verifyHit(response, run);
      }
    }
    require(CACHE.stats().get("buffered_bytes") == 0, "each fetch gives its memory back");
    require(CACHE.stats().get("shared_fetches") == 0, "each fetch ends");
  }

  /** Each run has hosts of its own, which is quicker than a cache of its own. */
  private static Handler over(Handler origin) {
    Handler cache = CACHE.over(origin, CachePolicy.DEFAULTS);
    String prefix = RUNS.incrementAndGet() + "-";
    return (request, response) -> {
      NOW.addAndGet(2000);
      cache.handle(request.to(prefix + request.authority(), request.target()), response);
    };
  }

  private static void verifyHit(HttpMessage hit, HttpRun run) {
    require(hit.valuesOf("set-cookie").isEmpty(), "a hit sets no cookie");
    require(hit.valuesOf("age").size() == 1, "a hit has one age");
    require(
        run.fetches.stream()
            .map(fetch -> HttpMessage.response(fetch.answer(), 0, /* isToHead= */ false))
            .anyMatch(answer -> !answer.isWhole() || mayHaveGiven(answer, hit)),
        "a hit comes from a response that may be shared");
  }

  private static boolean mayHaveGiven(HttpMessage answer, HttpMessage hit) {
    String control = String.join(",", answer.valuesOf("cache-control")).toLowerCase(Locale.ROOT);
    boolean isForbidden =
        control.matches("([^\"]*,)? *(private|no-store) *(,.*)?")
            && !control.contains("must-understand")
            && answer.valuesOf("cdn-cache-control").isEmpty();
    boolean hasTheBody =
        (hit.status() == 206 || hit.body().isEmpty())
            ? answer.body().contains(hit.body())
            : answer.body().equals(hit.body());
    return hasTheBody && !isForbidden;
  }
}
