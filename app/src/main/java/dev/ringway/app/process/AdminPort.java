package dev.ringway.app.process;

import dev.ringway.app.admin.Access;
import dev.ringway.app.admin.AdminServer;
import dev.ringway.app.admin.AdminSettings;
import dev.ringway.app.admin.InsightApi;
import dev.ringway.app.admin.Probes;
import dev.ringway.app.admin.ProcessReport;
import dev.ringway.app.admin.Routes;
import dev.ringway.app.admin.ServersApi;
import dev.ringway.app.cli.Release;
import dev.ringway.app.config.Addresses;
import dev.ringway.app.console.ConsoleFiles;
import dev.ringway.app.input.Failure;
import dev.ringway.app.metrics.BalancerMetrics;
import dev.ringway.app.metrics.Metrics;
import dev.ringway.app.metrics.NodeMetrics;
import dev.ringway.app.metrics.ProcessMetrics;
import dev.ringway.app.metrics.QueueMetrics;
import dev.ringway.app.metrics.RingMetrics;
import dev.ringway.app.metrics.RouterMetrics;
import dev.ringway.transport.Address;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The admin port of a process: which paths it has, from the start to the stop. */
final class AdminPort implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(AdminPort.class);

  private final AdminSettings settings;
  private final Probes probes;
  private final Instant startedAt = Instant.now();
  private @Nullable AdminServer server;
  private boolean isTaken;

  AdminPort(AdminSettings settings, Probes probes) {
    this.settings = settings;
    this.probes = probes;
  }

  /** Answers probes while the rest starts. */
  void openForProbes() {
    serve(probesOnly("this process is starting; try again when it is ready"));
  }

  /** Says that the start is over and serves every path. Returns the lines for the ready message. */
  List<String> open(Running running, Runnable started) {
    Routes routes = routes(running);
    started.run();
    serve(routes);
    return server == null ? List.of() : describe(server.address(), running);
  }

  /** Goes on answering probes while the rest stops. */
  void closeButForProbes() {
    if (server != null) {
      server.serve(probesOnly("this process is stopping; ask another"));
      server.interruptRequests();
    }
  }

  private Routes probesOnly(String whyNoMore) {
    Routes routes = new Routes();
    probes.addTo(routes);
    new Metrics(List.of(processMetrics())).addTo(routes);
    routes.putOffTheRest(whyNoMore);
    return routes;
  }

  private Routes routes(Running running) {
    Routes routes = new Routes();
    probes.addTo(routes);
    ConsoleFiles.addTo(routes);
    routes.get("/process", Access.FIGURES, request -> report(running));
    running.nodes().addTo(routes);
    running.rings().addTo(routes);
    running.balancers().addTo(routes);
    ServersApi servers = running.servers();
    servers.addTo(routes);
    new InsightApi(running.rings(), servers, running.router()).addTo(routes);
    if (running.queues() != null) {
      running.queues().addTo(routes);
    }
    metrics(running, servers).addTo(routes);
    return routes;
  }

  private Metrics metrics(Running running, ServersApi servers) {
    List<Metrics.Source> sources = new ArrayList<>();
    sources.add(processMetrics());
    sources.add(new NodeMetrics(running.nodes().nodes()));
    sources.add(new RouterMetrics(running.router()));
    sources.add(new RingMetrics(running.rings(), servers));
    running.balancers().all().forEach(balancer -> sources.add(new BalancerMetrics(balancer)));
    if (running.queues() != null) {
      sources.add(new QueueMetrics(running.queues()));
    }
    return new Metrics(sources);
  }

  private ProcessMetrics processMetrics() {
    return new ProcessMetrics(Release.version(), startedAt, probes.readiness());
  }

  private ProcessReport report(Running running) {
    List<String> objections = probes.readiness().objections();
    return new ProcessReport(
        Release.version(),
        startedAt.truncatedTo(ChronoUnit.SECONDS).toString(),
        Duration.between(startedAt, Instant.now()).toSeconds(),
        settings.token() != null || running.rings().haveAPassword(),
        objections.isEmpty(),
        objections,
        running.rings().names(),
        List.copyOf(running.nodes().nodes().keySet()),
        running.balancers().names(),
        running.queues() != null);
  }

  private void serve(Routes routes) {
    if (server != null) {
      server.serve(routes);
    } else if (!isTaken) {
      listen(routes);
    }
  }

  private void listen(Routes routes) {
    try {
      server = new AdminServer(settings, routes);
    } catch (IOException e) {
      if (settings.isAskedFor()) {
        throw settings
            .origin()
            .failure(
                Failure.FAILED,
                "cannot listen on %s (%s); give another port, or an address of this machine"
                    .formatted(settings.address(), e.getMessage()));
      }
      isTaken = true;
      LOG.warn(
          "Port {} is taken, so this process has no admin API, and other commands will not reach"
              + " it. To have one, give --admin-port",
          settings.address().port());
    }
  }

  private List<String> describe(Address.Tcp address, Running running) {
    if (!address.isLocal() && settings.tls() == null) {
      LOG.warn("The admin token travels in the clear; to hide it, add --admin-tls-certificate");
    }
    Address dialled = Addresses.toDial(address);
    String flag = dialled.equals(AdminSettings.DEFAULT.address()) ? "" : " --admin " + dialled;
    String hint =
        Stream.concat(
                running.rings().names().stream().map(pool -> "ring"),
                running.balancers().names().stream())
            .findFirst()
            .map(command -> ": ringway " + command + " status" + flag)
            .map(command -> settings.tls() == null ? command : command + " --admin-tls")
            .orElse("");
    return List.of(
        "admin API on " + address + (settings.token() == null ? "" : ", with a token") + hint,
        "console on %s://%s/".formatted(settings.tls() == null ? "http" : "https", dialled));
  }

  @Override
  public void close() {
    if (server != null) {
      server.close();
    }
  }
}
