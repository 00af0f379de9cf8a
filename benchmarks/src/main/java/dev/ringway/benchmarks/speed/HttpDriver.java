package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.load.BadReplyException;
import dev.ringway.benchmarks.web.H2load;
import dev.ringway.benchmarks.web.Origin;
import dev.ringway.benchmarks.web.Pages;
import dev.ringway.benchmarks.web.Replies;
import dev.ringway.benchmarks.web.Site;
import dev.ringway.benchmarks.web.Wrk;
import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.OptionalDouble;
import java.util.Set;

/** Loads an HTTP proxy, and holds it to what its origin saw meanwhile. */
final class HttpDriver implements Driver {
  /** Among many URLs, HAProxy keeps missing a few. */
  private static final double LEAST_HIT_RATIO = 0.999;

  private final Pages pages;
  private final boolean http2;
  private final Set<Site> filled = new HashSet<>();

  HttpDriver(Pages pages, boolean http2) {
    this.pages = pages;
    this.http2 = http2;
  }

  @Override
  public Measure measure() {
    return Measure.REQUESTS;
  }

  @Override
  public Sample drive(Subject subject, Scenario scenario, Duration duration) throws IOException {
    Site site = new Site(subject.target().port(), subject.target().tls(), pages);
    if (filled.add(site)) {
      site.fetchAll();
    }
    int replyBytes = site.replyBytes();
    long seconds = Math.max(1, duration.toSeconds());
    RealServer origin = subject.backends().get(0);

    long askedBefore = Origin.requests(origin);
    Duration cpuBefore = subject.cpu();
    Replies replies =
        http2
            ? H2load.run(site, scenario.shape(), seconds)
            : Wrk.run(site, scenario.shape().connections(), seconds, replyBytes);
    Duration cpu = subject.cpu().minus(cpuBefore);
    // The origin counts the request for its count too.
    long asked = Origin.requests(origin) - askedBefore - 1;

    double hitRatio = Math.max(0, 1 - (double) asked / replies.count());
    if (pages.cached() ? hitRatio < LEAST_HIT_RATIO : hitRatio > 0) {
      throw new BadReplyException(
          "the origin saw %d requests for %d replies, which should all have been %s"
              .formatted(asked, replies.count(), pages.cached() ? "hits" : "passed through"));
    }
    return new Sample(
        replies.count(), replies.wall(), cpu, replies.p99Micros(), OptionalDouble.of(hitRatio));
  }
}
