package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.load.LoadGenerator;
import dev.ringway.benchmarks.load.Shape;
import dev.ringway.benchmarks.load.Target;
import dev.ringway.benchmarks.load.Traffic;
import dev.ringway.benchmarks.servers.Cores;
import dev.ringway.benchmarks.servers.Tls;
import dev.ringway.benchmarks.speed.Entrant.Recipe;
import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The processes of one setup. Each is started and filled when first needed, and is paused whenever
 * another entrant runs, so that its background threads take nothing from that one.
 */
final class Stage implements AutoCloseable {
  /** Writes the setup's items. */
  interface Filler {
    void fill(Target target) throws IOException;
  }

  /** Under TLS, memcached 1.6.18 stalls on a batch of small writes that is over 16 KiB. */
  private static final Shape FILL = new Shape(16, 64, 1);

  private static final Shape FILL_LARGE = new Shape(16, 1, 1);
  private static final int LARGE_BYTES = 10_000;

  private final Setup setup;
  private final Cores cores;
  private final Filler filler;
  private final Map<String, RealServer> started = new HashMap<>();
  private final Set<RealServer> filled = new HashSet<>();

  /** A proxy comes before its backends, so that it never sees them paused. */
  private final List<RealServer> awake = new ArrayList<>();

  Stage(Setup setup, Cores cores) {
    this(setup, cores, target -> generateItems(setup, target));
  }

  Stage(Setup setup, Cores cores, Filler filler) {
    this.filler = filler;
    this.setup = setup;
    this.cores = cores;
  }

  /** Leaves only the entrant's processes running, and returns those under test. */
  Subject wake(Entrant entrant) throws IOException {
    awake.forEach(RealServer::pause);
    awake.clear();
    boolean isNew = !started.containsKey(entrant.id());
    if (isNew) {
      cores.release();
    }
    List<RealServer> backends = entrant.backends().stream().map(b -> wake(b, List.of())).toList();
    List<RealServer> chain = new ArrayList<>();
    for (Recipe recipe : entrant.chain()) {
      chain.add(wake(recipe, chain.isEmpty() ? backends : List.of(chain.get(chain.size() - 1))));
    }
    if (isNew) {
      chain.forEach(process -> cores.separate(process, setup.threads(), backends));
    }
    Target target = target(chain.get(chain.size() - 1), entrant.dialect());
    // Proxies that share backends place keys alike, so each finds what the first has written.
    if (filled.add(backends.isEmpty() ? chain.get(0) : backends.get(0))) {
      filler.fill(target);
    }
    return new Subject(chain, backends, target);
  }

  @Override
  public void close() {
    started.values().forEach(RealServer::close);
    cores.release();
  }

  private RealServer wake(Recipe recipe, List<RealServer> backends) {
    RealServer server = started.computeIfAbsent(recipe.id(), id -> recipe.start().apply(backends));
    server.resume();
    awake.add(0, server);
    return server;
  }

  private static Target target(RealServer entrance, Dialect dialect) {
    return new Target(
        entrance.port(),
        dialect.protocol(),
        dialect.overTls() ? Optional.of(Tls.client()) : Optional.empty());
  }

  private static void generateItems(Setup setup, Target target) throws IOException {
    try (LoadGenerator generator =
        new LoadGenerator(
            target, setup.data(), setup.valueBytes() > LARGE_BYTES ? FILL_LARGE : FILL)) {
      generator.run(Traffic.writes(IntStream.range(0, setup.keys())));
    }
  }
}
