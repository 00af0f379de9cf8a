package dev.ringway.app.admin;

import dev.ringway.app.admin.Recent.Reading;
import dev.ringway.handover.survey.Vitals;
import dev.ringway.ring.Server;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.Loop;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the servers of each ring say of themselves. They are asked only while someone looks. */
public final class ServersApi implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMillis(500);

  /** The answer to {@code GET /servers}. */
  public record Report(String pool, List<ServerReport> servers) {}

  private final Rings rings;
  private final Map<String, Map<String, Recent<Vitals>>> byPoolAndAddress = new HashMap<>();
  private @Nullable EventLoops own;
  private boolean isClosed;

  public ServersApi(Rings rings) {
    this.rings = rings;
  }

  public void addTo(Routes routes) {
    routes.get("/servers", Access.FIGURES, request -> of(rings.of(request)));
  }

  Report of(RingApi ring) {
    return ask(ring).get();
  }

  /** Of every pool, in the time of one. */
  public List<Report> reports() {
    return rings.all().stream().map(this::ask).toList().stream().map(Supplier::get).toList();
  }

  /** Asks all servers at once. The result waits for them. */
  private synchronized Supplier<Report> ask(RingApi ring) {
    Map<String, Recent<Vitals>> earlier = byPoolAndAddress.getOrDefault(ring.pool(), Map.of());
    Map<String, Recent<Vitals>> current = new HashMap<>();
    List<Server> servers = ring.state().servers();
    for (Server server : servers) {
      Recent<Vitals> fresh =
          new Recent<>(() -> Vitals.ask(server, ring.settings(), loop()), Askers.THREADS, PATIENCE);
      current.putIfAbsent(server.address(), earlier.getOrDefault(server.address(), fresh));
    }
    byPoolAndAddress.put(ring.pool(), current);
    current.values().forEach(Recent::refresh);
    return () -> new Report(ring.pool(), servers.stream().map(it -> report(it, current)).toList());
  }

  /** Not one that serves clients, whom a TLS handshake with each server would hold up. */
  private synchronized Loop loop() {
    if (isClosed) {
      throw new IllegalStateException("this process is stopping");
    }
    if (own == null) {
      own = EventLoops.startForClient("ringway-figures");
    }
    return own.loops().get(0);
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    if (own != null) {
      own.close();
    }
  }

  private static ServerReport report(Server server, Map<String, Recent<Vitals>> byAddress) {
    Reading<Vitals> reading = Objects.requireNonNull(byAddress.get(server.address())).read();
    Vitals said = reading.value();
    long ageMillis = TimeUnit.NANOSECONDS.toMillis(reading.ageNanos());
    return new ServerReport(
        server.address(),
        server.name(),
        reading.problem(),
        said == null ? null : ServerReport.Figures.of(said, ageMillis));
  }
}
