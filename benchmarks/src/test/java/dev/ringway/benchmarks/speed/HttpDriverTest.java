package dev.ringway.benchmarks.speed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.benchmarks.load.Shape;
import dev.ringway.benchmarks.load.Target;
import dev.ringway.benchmarks.servers.Tls;
import dev.ringway.benchmarks.servers.Usage;
import dev.ringway.benchmarks.web.H2load;
import dev.ringway.benchmarks.web.Nginx;
import dev.ringway.benchmarks.web.Origin;
import dev.ringway.benchmarks.web.Pages;
import dev.ringway.benchmarks.web.Site;
import dev.ringway.benchmarks.web.Wrk;
import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class HttpDriverTest {
  private static final Shape SHAPE = new Shape(2, 2, 1);
  private static final Pages HITS = Pages.hits(Pages.SMALL, 50);

  @AutoClose private final RealServer origin = Origin.start();

  @Test
  void timesHitsWithTheWorkersCpu() throws IOException {
    try (RealServer nginx = Nginx.proxy(origin, false, Nginx.Tuning.COPY)) {
      Sample sample = drive(nginx, HITS);

      assertThat(sample.keys()).isPositive();
      assertThat(sample.hitRatio()).hasValue(1);
      assertThat(sample.tailMicros()).isPositive();
      assertThat(Usage.cpuWithWorkers(nginx)).isGreaterThan(Usage.cpu(nginx));
    }
  }

  @Test
  void missesGetNoFigureAsHits() {
    assertThatThrownBy(() -> drive(origin, HITS)).hasMessageContaining("should all have been hits");
  }

  @Test
  void repliesThatTheOriginNeverSawGetNoFigureAsPassedThrough() {
    try (RealServer impostor = Origin.start()) {
      assertThatThrownBy(() -> drive(impostor, Pages.passed(Pages.SMALL)))
          .hasMessageContaining("should all have been passed through");
    }
  }

  @Test
  void wrkRefusesErrorsAndRepliesOfAnotherSize() {
    Site site = new Site(origin.port(), Optional.empty(), HITS);
    Site missing = new Site(origin.port(), Optional.empty(), Pages.hits(16, 1));

    assertThatThrownBy(() -> Wrk.run(site, 2, 1, site.replyBytes() + 100))
        .hasMessageContaining("bytes on average");
    assertThatThrownBy(() -> Wrk.run(missing, 2, 1, 0)).hasMessageContaining("error statuses");
    assertThatThrownBy(missing::fetchAll).hasMessageContaining("404");
  }

  @Test
  void h2loadTakesOnly200s() throws IOException {
    try (RealServer nginx = Nginx.proxy(origin, true, Nginx.Tuning.COPY)) {
      Site site = new Site(nginx.port(), Optional.of(Tls.client()), HITS);
      Site missing = new Site(site.port(), site.tls(), Pages.hits(16, 1));

      assertThat(H2load.run(site, SHAPE, 1).count()).isPositive();
      assertThatThrownBy(() -> H2load.run(missing, SHAPE, 1)).hasMessageContaining("status 404");
    }
  }

  private Sample drive(RealServer proxy, Pages pages) throws IOException {
    Subject subject =
        new Subject(List.of(proxy), List.of(origin), new Target(proxy.port(), Protocol.TEXT));
    Scenario scenario = new Scenario("small", EdgeSuite.SETUP, SHAPE, 100, 1);
    return new HttpDriver(pages, false).drive(subject, scenario, Duration.ofSeconds(1));
  }
}
