package dev.ringway.app.config;

import static dev.ringway.app.config.BackendsFormat.time;

import dev.ringway.app.input.Problems;
import dev.ringway.app.input.Section;
import dev.ringway.app.input.Value;
import dev.ringway.app.input.Writable;
import dev.ringway.edge.EdgeSettings;
import dev.ringway.edge.cache.CachePolicy;
import dev.ringway.edge.proxy.Destinations;
import dev.ringway.edge.proxy.GroupSettings;
import dev.ringway.edge.server.ClientLimits;
import dev.ringway.edge.server.LogFile;
import dev.ringway.transport.Address;
import dev.ringway.transport.ClientTls;
import dev.ringway.transport.ListenSettings;
import dev.ringway.transport.Network;
import dev.ringway.transport.TlsIdentity;
import dev.ringway.transport.WebTls;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the sections {@code backends} and {@code edge} of a ringway.yaml. */
record EdgeFormat(Configuration configuration, Path file) {
  static final List<String> KEYS =
      List.of(
          "listen",
          "tls_listen",
          "certificates",
          "routes",
          QueueRouteKeys.RESULT_POOL,
          "cache",
          "parents",
          "purge_password",
          "purge_password_file",
          "purge_password_env",
          "forward_proxy",
          "trusted_proxies",
          "access_log",
          "head_timeout",
          "stall_timeout",
          "idle_timeout",
          "shutdown_timeout",
          "backlog",
          "max_connections",
          "reuse_port");
  private static final List<String> FORWARD_KEYS =
      List.of("listen", "allow", "cache", "server_tls", "allow_no_password");

  EdgeSettings read(Section top) {
    EdgeSettings settings = new EdgeSettings();
    BackendsFormat backends = new BackendsFormat(file);
    Section edge = top.require("edge").section(KEYS);
    List<Value> groups = top.find("backends").map(Value::named).orElse(List.of());
    Set<String> used = EdgeRoutesFormat.groupsInUse(edge, groups.stream().map(Value::key).toList());
    Problems problems = new Problems();
    for (Value group : groups) {
      problems.attempt(() -> readGroup(group, used.contains(group.key()), settings));
    }
    problems.throwIfAny();
    edge.find("parents")
        .ifPresent(
            parents ->
                settings.group(EdgeSettings.PARENTS, backends.read(parents, Balance.OF_PARENTS)));
    CachePolicy policy = EdgeCacheKeys.policy(edge, EdgeCacheKeys.OF_EDGE, CachePolicy.DEFAULTS);
    new EdgeRoutesFormat(settings, policy, file).read(edge);
    readPorts(edge, settings);
    edge.find("forward_proxy")
        .ifPresent(proxy -> settings.listen(forwardProxy(proxy, edge, policy)));
    edge.find("trusted_proxies")
        .map(Value::items)
        .orElse(List.of())
        .forEach(network -> settings.trust(network.as(Network::parse)));
    edge.find("access_log", this::logFile).ifPresent(settings::accessLog);
    new AccessKeys(edge, file).passwordOf("purge_").ifPresent(settings::purgeSecret);
    return settings
        .cacheLimits(EdgeCacheKeys.limits(edge))
        .shutdownLimit(time(edge, "shutdown_timeout", EdgeSettings.DEFAULT_SHUTDOWN_LIMIT))
        .clientLimits(
            new ClientLimits(
                time(edge, "head_timeout", ClientLimits.DEFAULT.head()),
                time(edge, "stall_timeout", ClientLimits.DEFAULT.stall()),
                time(edge, "idle_timeout", ClientLimits.DEFAULT.idle())));
  }

  private void readGroup(Value group, boolean isUsed, EdgeSettings settings) {
    if (group.key().equals(EdgeSettings.PARENTS)) {
      throw group.problem("that name is kept for the edge's parents; choose another");
    }
    GroupSettings read = new BackendsFormat(file).read(group, Balance.DEFAULT);
    if (isUsed) {
      settings.group(group.key(), read);
    }
  }

  private void readPorts(Section edge, EdgeSettings settings) {
    edge.find("listen")
        .ifPresent(
            listen -> settings.listen(new EdgeSettings.Port(listener(listen, edge), null, null)));
    if (edge.find("tls_listen").isPresent() || edge.find("certificates").isPresent()) {
      Value certificates = edge.require("certificates");
      AccessKeys keys = new AccessKeys(edge, file);
      List<TlsIdentity> identities =
          certificates.items().stream()
              .map(item -> keys.identity(item.section(List.of("certificate", "key"))))
              .toList();
      WebTls tls = certificates.origin().check(() -> new WebTls(identities));
      settings.listen(new EdgeSettings.Port(listener(edge.require("tls_listen"), edge), tls, null));
    }
  }

  private EdgeSettings.Port forwardProxy(Value entry, Section edge, @Nullable CachePolicy policy) {
    Section proxy = entry.section(FORWARD_KEYS);
    ListenSettings listen = listener(proxy.require("listen"), edge);
    if (!listen.address().isLocal() && !proxy.isOn("allow_no_password")) {
      throw proxy
          .require("listen")
          .problem(
              "other machines can reach this proxy, and it asks for no password; on a network that"
                  + " you trust add 'allow_no_password: true'");
    }
    List<Destinations.Entry> allowed =
        proxy.require("allow").items().stream()
            .map(item -> item.as(Destinations.Entry::parse))
            .toList();
    ClientTls tls =
        proxy
            .find("server_tls")
            .map(new AccessKeys(proxy, file)::clientTls)
            .orElseGet(() -> ClientTls.of(null, null));
    CachePolicy own = EdgeCacheKeys.policy(proxy, EdgeCacheKeys.OF_ROUTE, policy);
    return new EdgeSettings.Port(
        listen, null, new EdgeSettings.Forward(new Destinations(allowed), tls, own));
  }

  private ListenSettings listener(Value listen, Section edge) {
    Address address = listen.as(Addresses::portOrTcp);
    return new ListenSettings(
        configuration.claim(address, listen.origin()),
        edge.number("backlog", 1, ListenSettings.DEFAULT_BACKLOG),
        edge.number("max_connections", 1, ListenSettings.DEFAULT_MAX_CONNECTIONS),
        edge.isOn("reuse_port"),
        /* keepAlive= */ true,
        /* socketPermissions= */ 0);
  }

  private Path logFile(String name) {
    return Path.of(name).equals(LogFile.STANDARD_OUTPUT)
        ? Path.of(name)
        : Writable.file(file.resolveSibling(name));
  }
}
