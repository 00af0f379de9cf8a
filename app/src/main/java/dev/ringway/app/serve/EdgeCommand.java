package dev.ringway.app.serve;

import dev.ringway.app.cli.Flags;
import dev.ringway.app.cli.PortFlags;
import dev.ringway.app.cli.TlsFlags;
import dev.ringway.app.config.Balance;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.config.ConfigurationFile;
import dev.ringway.app.config.EdgePlan;
import dev.ringway.app.edge.WarmCommand;
import dev.ringway.app.input.FlagParser;
import dev.ringway.app.input.Origin;
import dev.ringway.balance.HealthRules;
import dev.ringway.check.Check;
import dev.ringway.edge.EdgeSettings;
import dev.ringway.edge.Route;
import dev.ringway.edge.cache.CacheLimits;
import dev.ringway.edge.cache.CachePolicy;
import dev.ringway.edge.proxy.GroupSettings;
import dev.ringway.edge.proxy.ServerUrl;
import dev.ringway.transport.Address;
import dev.ringway.transport.ClientTls;
import dev.ringway.transport.ListenSettings;
import dev.ringway.transport.TlsIdentity;
import dev.ringway.transport.WebTls;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "edge",
    description = "Runs an HTTP cache and load balancer.",
    subcommands = {WarmCommand.class})
public final class EdgeCommand extends BalancerCommand {
  private static final String GROUP = "upstream";
  private static final int DEFAULT_PORT = 8080;

  @Mixin PortFlags listen = new PortFlags();

  @Option(
      names = "--upstream",
      paramLabel = "URL",
      arity = "1..*",
      converter = Url.class,
      description = "A backend, such as http://127.0.0.1:9001.")
  List<ServerUrl> upstreams = new ArrayList<>();

  @Option(
      names = "--balance",
      paramLabel = "HOW",
      converter = BalanceName.class,
      description =
          "weighted (default), round_robin, random, least_connections, latency, source, url,"
              + " header:NAME or cookie:NAME.")
  Balance balance = Balance.DEFAULT;

  @Option(
      names = "--sticky-cookie",
      paramLabel = "NAME",
      description = "Keeps a client with one backend.")
  @Nullable String stickyCookie;

  @Option(
      names = "--redirect",
      description = "Answers 307 to the chosen backend, and proxies nothing.")
  boolean redirects;

  @Option(
      names = "--check-path",
      paramLabel = "PATH",
      description =
          "A healthy backend answers it with 2xx or 3xx (default: it accepts connections).")
  @Nullable String checkPath;

  @Option(
      names = "--upstream-host",
      paramLabel = "NAME|backend",
      description = "The Host that backends are sent (default: the client's).")
  @Nullable String upstreamHost;

  @Option(
      names = "--upstream-ca",
      paramLabel = "FILE",
      description = "The CA of https backends (default: those that the JDK trusts).")
  @Nullable Path upstreamCa;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = Flags.Size.class,
      description = "The cache's memory (default: 256m).")
  long memory = CacheLimits.DEFAULTS.memoryBytes();

  @Option(names = "--no-cache", description = "Passes every request on.")
  boolean neverCaches;

  @Mixin TlsFlags certificate = new TlsFlags();

  @Option(
      names = "--access-log",
      paramLabel = "FILE",
      description = "Logs each request; - for standard output.")
  @Nullable Path accessLog;

  @Mixin Flags.Threads threads = new Flags.Threads();

  @Override
  Configuration configuration() {
    Configuration configuration =
        config == null
            ? new Configuration(threads.count, new Origin("--memory"))
            : fromFile(config);
    EdgeSettings settings = config == null ? new EdgeSettings() : configuration.edgeSettings();
    if (config == null) {
      settings.cacheLimits(new Origin("--memory").check(() -> CacheLimits.of(memory)));
    }
    if (accessLog != null) {
      settings.accessLog(accessLog);
    }
    if (!upstreams.isEmpty()) {
      new Origin("--upstream").check(() -> settings.group(GROUP, group()).route(route()));
    } else if (config == null) {
      throw misuse("the edge has no backend; give --upstream URL, or --config FILE");
    }
    if (listen.hasPort() || settings.ports().isEmpty()) {
      addPort(configuration, settings);
    }
    new Origin(String.valueOf(config)).check(settings::checked);
    configuration.setEdge(new EdgePlan(settings, () -> configuration().edgeSettings()));
    return configuration;
  }

  private Configuration fromFile(Path file) {
    allowBesideFile("--port", "--bind", "--upstream", "--threads");
    if (!listen.hasPort() && spec.commandLine().getParseResult().hasMatchedOption("--bind")) {
      throw misuse("--bind is the address of --port; add that, or set listen in the file");
    }
    return ConfigurationFile.readEdge(file, threads.count);
  }

  private GroupSettings group() {
    return GroupSettings.of(upstreams)
        .balancedBy(balance.strategy(), balance.key(), stickyCookie)
        .checkedBy(
            new Check(checkPath, Check.DEFAULT.interval(), Check.DEFAULT.timeout()),
            HealthRules.DEFAULT)
        .reachedBy(upstreamCa == null ? null : ClientTls.of(upstreamCa, null), upstreamHost);
  }

  private Route route() {
    Route.Destination to = redirects ? new Route.Redirect(GROUP) : new Route.Proxy(GROUP);
    return new Route(null, "/", false, to, neverCaches ? null : CachePolicy.DEFAULTS);
  }

  private void addPort(Configuration configuration, EdgeSettings settings) {
    Address address = listen.address(DEFAULT_PORT);
    if (settings.ports().stream().noneMatch(open -> open.listen().address().equals(address))) {
      ListenSettings claimed =
          ListenSettings.on(configuration.claim(address, new Origin("--port")));
      settings.listen(new EdgeSettings.Port(claimed, tls(), null));
    }
  }

  private @Nullable WebTls tls() {
    TlsIdentity own = certificate.identity();
    return own == null ? null : new Origin("TLS").check(() -> new WebTls(List.of(own)));
  }

  static final class Url extends FlagParser<ServerUrl> {
    Url() {
      super(ServerUrl::parse);
    }
  }

  static final class BalanceName extends FlagParser<Balance> {
    BalanceName() {
      super(Balance::parse);
    }
  }
}
