package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.load.Shape;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.servers.Cores;
import dev.ringway.benchmarks.web.H2load;
import dev.ringway.benchmarks.web.HttpProxies;
import dev.ringway.benchmarks.web.Nginx;
import dev.ringway.benchmarks.web.Pages;
import dev.ringway.benchmarks.web.Wrk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Requests per CPU-second of a caching HTTP proxy. */
public record EdgeSuite(Options options) {
  private enum Transport {
    PLAIN,
    TLS,
    HTTP2;

    String program() {
      return this == HTTP2 ? H2load.PROGRAM : Wrk.PROGRAM;
    }

    Shape shape() {
      return this == HTTP2 ? new Shape(8, 8, 1) : new Shape(64, 1, 1);
    }
  }

  private record Case(String group, String name, Transport transport, Pages pages, double target) {
    String row() {
      return group + "/" + name;
    }
  }

  private static final int SMALL = Pages.SMALL;
  private static final int LARGE = Pages.LARGE;

  /** Hits come first, so that no request left over from passing through is taken for a miss. */
  private static final List<Case> CASES =
      List.of(
          new Case("hit-1kib", "1-url", Transport.PLAIN, Pages.hits(SMALL, 1), 2),
          new Case("hit-1kib", "100000-urls", Transport.PLAIN, Pages.hits(SMALL, 100_000), 2),
          new Case("hit-100kib", "1-url", Transport.PLAIN, Pages.hits(LARGE, 1), 1),
          new Case("hit-100kib", "5000-urls", Transport.PLAIN, Pages.hits(LARGE, 5_000), 1),
          new Case("tls", "hit-1kib", Transport.TLS, Pages.hits(SMALL, 1), 1),
          new Case("http2", "hit-1kib", Transport.HTTP2, Pages.hits(SMALL, 1), 1),
          new Case("pass", "1kib", Transport.PLAIN, Pages.passed(SMALL), 1),
          new Case("pass", "100kib", Transport.PLAIN, Pages.passed(LARGE), 1));

  private static final Set<String> QUICK_ROWS =
      Set.of("hit-1kib/1-url", "hit-100kib/1-url", "http2/hit-1kib", "pass/1kib");

  /** Every row runs on the same processes, which its driver fills. */
  static final Setup SETUP = new Setup(0, 0, HttpProxies.CACHE_MIB, 1);

  public List<Row> run() throws IOException {
    List<Row> rows = new ArrayList<>();
    try (Stage stage = new Stage(SETUP, Cores.available(), driverFills -> {})) {
      for (Case each : CASES) {
        if (isWanted(each) && canRun(each.transport())) {
          rows.addAll(race(stage, each));
        }
      }
    }
    return rows;
  }

  private boolean isWanted(Case one) {
    return options.wantsRow(one.row()) && (!options.quick() || QUICK_ROWS.contains(one.row()));
  }

  /** The origin is an nginx too. */
  private boolean canRun(Transport transport) {
    return options.has(Nginx.PROGRAM)
        && options.has(transport.program())
        && (transport == Transport.PLAIN || options.has("openssl"));
  }

  private List<Row> race(Stage stage, Case one) throws IOException {
    Transport transport = one.transport();
    EdgeLineup lineup = new EdgeLineup(options, transport != Transport.PLAIN);
    Scenario scenario = new Scenario(one.group(), SETUP, transport.shape(), 100, one.target());
    Driver driver = new HttpDriver(one.pages(), transport == Transport.HTTP2);
    return new Race(stage, scenario, driver, options)
        .run(List.of(lineup.ours().named(one.name())), lineup.peers(one.pages()));
  }
}
