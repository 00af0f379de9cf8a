package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.benchmarks.servers.Proxies;
import dev.ringway.benchmarks.speed.Entrant.Recipe;
import dev.ringway.benchmarks.web.HttpProxies;
import dev.ringway.benchmarks.web.Nginx;
import dev.ringway.benchmarks.web.Origin;
import dev.ringway.benchmarks.web.Pages;
import dev.ringway.testkit.RealServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** The HTTP proxies, with or without TLS, all in front of one origin. */
record EdgeLineup(Options options, boolean tls) {
  private static final Recipe ORIGIN = new Recipe("origin", none -> Origin.start());

  Entrant ours() {
    return entrant("ringway", "defaults", origin -> HttpProxies.ringway(origin, tls));
  }

  List<Entrant> peers(Pages pages) {
    List<Entrant> peers = new ArrayList<>();
    if (options.wantsPeer("nginx")) {
      for (Nginx.Tuning tuning : Nginx.Tuning.candidatesFor(pages)) {
        String variant = tuning.name().toLowerCase(Locale.ROOT);
        peers.add(entrant("nginx", variant, origin -> Nginx.proxy(origin, tls, tuning)));
      }
    }
    if (options.wantsPeer("haproxy") && options.has("haproxy")) {
      peers.add(entrant("haproxy", "one thread", origin -> HttpProxies.haproxy(origin, tls)));
    }
    if (options.wantsPeer("varnish")
        && options.has("varnishd")
        && (!tls || options.has("haproxy"))) {
      peers.add(varnish());
    }
    return peers;
  }

  /** Varnish has no TLS of its own. */
  private Entrant varnish() {
    Recipe varnish = new Recipe("varnish", behind -> HttpProxies.varnish(behind.get(0)));
    Recipe front = new Recipe("varnish with TLS", behind -> Proxies.tlsInFrontOf(behind.get(0)));
    return entrant("varnish", "one pool", tls ? List.of(varnish, front) : List.of(varnish));
  }

  private Entrant entrant(String name, String variant, UnaryOperator<RealServer> start) {
    String id = "%s (%s)%s".formatted(name, variant, tls ? " with TLS" : "");
    return entrant(name, variant, List.of(new Recipe(id, behind -> start.apply(behind.get(0)))));
  }

  private Entrant entrant(String name, String variant, List<Recipe> chain) {
    // Of a dialect, the driver asks only whether it has TLS.
    Dialect dialect = new Dialect("http", Protocol.TEXT, tls);
    return new Entrant(name, variant, dialect, chain, List.of(ORIGIN));
  }
}
