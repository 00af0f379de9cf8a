package dev.ringway.app.process;

import dev.ringway.app.config.Configuration;
import dev.ringway.app.coordination.CoordinationSettings;
import dev.ringway.app.input.Origin;
import dev.ringway.app.input.Problems;
import dev.ringway.node.NodeSettings;
import dev.ringway.pool.Pool;
import dev.ringway.protocol.Credentials;
import dev.ringway.router.Route;
import dev.ringway.transport.Address;
import dev.ringway.transport.ListenSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Keeps a process from serving strangers unless its user has said that it may. */
public final class Exposure {
  public static final String FLAG = "--allow-no-password";

  @Option(
      names = FLAG,
      description = "Listens beyond loopback even with no password and no client certificates.")
  boolean allowed;

  /** Throws if a listener is open to other machines and asks them for nothing. */
  public void check(Configuration configuration, Control control) {
    if (allowed) {
      return;
    }
    Problems problems = new Problems();
    configuration
        .nodes()
        .values()
        .forEach(node -> problems.attempt(() -> check(configuration, node)));
    configuration
        .routes()
        .forEach(route -> problems.attempt(() -> check(configuration, route, control)));
    problems.throwIfAny();
  }

  private static void check(Configuration configuration, NodeSettings node) {
    check(configuration, node.listen(), node.credentials());
    if (node.respListen() != null) {
      check(configuration, node.respListen(), node.credentials());
    }
  }

  private static void check(Configuration configuration, Route route, Control control) {
    route.listeners().values().forEach(one -> check(configuration, one, route.credentials()));
    checkNodesBehind(route, configuration);
    if (control.coordination() != null) {
      checkHandover(route, control.coordination(), configuration.originOfPool(route.pool().name()));
    }
  }

  private static void check(
      Configuration configuration, ListenSettings listener, @Nullable Credentials credentials) {
    Address address = listener.address();
    if (address.isLocal()
        || isGuarded(listener, credentials)
        || configuration.allowsNoPassword(address)) {
      return;
    }
    throw configuration
        .originOf(address)
        .orElseThrow()
        .problem(
            ("other machines can reach %s, and it would ask them for no password; set a password or"
                    + " a client CA, or on a network that you trust add %s")
                .formatted(address, FLAG));
  }

  private static void checkNodesBehind(Route route, Configuration configuration) {
    if (route.listeners().values().stream().noneMatch(one -> isGuarded(one, route.credentials()))) {
      return;
    }
    List<Address> servers = route.pool().servers().stream().map(Pool::addressOf).toList();
    configuration
        .nodes()
        .forEach(
            (name, node) -> {
              Address address = node.listen().address();
              if (address instanceof Address.Tcp
                  && servers.contains(address)
                  && !isGuarded(node.listen(), node.credentials())
                  && !configuration.allowsNoPassword(address)) {
                throw configuration
                    .originOfPool(route.pool().name())
                    .problem(
                        ("its node '%s' would be a way around its password or client certificates; give the node a password"
                                + " and the pool that server_password, or set allow_no_password in the node")
                            .formatted(name));
              }
            });
  }

  private static boolean isGuarded(ListenSettings listener, @Nullable Credentials credentials) {
    return credentials != null || checksCertificates(listener);
  }

  private static void checkHandover(Route route, CoordinationSettings coordination, Origin pool) {
    if (route.pool().access().guardsHandover()) {
      return;
    }
    String fix = "; set the same handover_password on all its routers, or add " + FLAG;
    if (!coordination.handover().isLocal()) {
      throw pool.problem(
          "other machines can reach its --handover, which would ask them for no password" + fix);
    }
    if (route.listeners().values().stream().anyMatch(Exposure::checksCertificates)) {
      throw pool.problem("its handover would be a way around its client certificates" + fix);
    }
  }

  private static boolean checksCertificates(ListenSettings listener) {
    return listener.tls() != null && listener.tls().checksClients();
  }
}
