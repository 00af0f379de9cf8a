package dev.ringway.app.config;

import dev.ringway.app.input.Problems;
import dev.ringway.app.input.Section;
import dev.ringway.app.input.UserException;
import dev.ringway.app.input.Value;
import dev.ringway.edge.EdgeSettings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a ringway.yaml. */
final class RingwayFormat {
  static final List<String> TOP_KEYS =
      List.of("nodes", "pools", "backends", "dns", "edge", "l4", "broker");

  private final Configuration configuration;
  private final Path path;
  private final Scope scope;
  private final Problems problems = new Problems();

  RingwayFormat(Configuration configuration, Path path, Scope scope) {
    this.path = path;
    this.scope = scope;
    this.configuration = configuration;
  }

  void read(Value top) {
    Section file = top.section(TOP_KEYS);
    if (scope.includes(Scope.POOLS) || scope == Scope.RINGS) {
      problems.attempt(() -> readCache(file));
    }
    if (file.find("dns").isPresent() && scope.includes(Scope.DNS)) {
      problems.attempt(() -> new DnsFormat(path).addTo(configuration, file));
    }
    if (file.find("edge").isPresent() && scope.includes(Scope.EDGE)) {
      problems.attempt(() -> readEdge(file));
    }
    if (file.find("l4").isPresent() && scope.includes(Scope.L4)) {
      problems.attempt(() -> new L4Format(path).addTo(configuration, file));
    }
    // An edge's queue routes would take a pool with a mistake for a missing one.
    if (problems.isEmpty() || configuration.edge() == null) {
      problems.attempt(() -> new BrokerFormat(configuration, path).read(file, scope));
    }
    problems.throwIfAny();
    boolean balances = configuration.edge() != null || !configuration.balancers().isEmpty();
    if (file.find("backends").isPresent() && scope == Scope.EVERYTHING && !balances) {
      throw file.require("backends")
          .problem("nothing uses these backends; add a section 'edge', 'dns' or 'l4'");
    }
  }

  private void readEdge(Section file) {
    EdgeSettings edge = new EdgeFormat(configuration, path).read(file);
    if (scope == Scope.EVERYTHING) {
      file.require("edge").origin().check(edge::checked);
    }
    configuration.setEdge(new EdgePlan(edge, this::readEdgeAgain));
  }

  private EdgeSettings readEdgeAgain() {
    return ConfigurationFile.readEdge(path, configuration.threads()).edgeSettings();
  }

  private void readCache(Section file) {
    NodeFormat nodes = new NodeFormat(configuration, path, scope);
    Map<String, UserException> refusedNodes = new HashMap<>();
    for (Value node : file.find("nodes").map(Value::named).orElse(List.of())) {
      problems
          .attempt(() -> configuration.addNode(node.key(), nodes.read(node)))
          .ifPresent(refusal -> refusedNodes.put(node.key(), refusal));
    }
    PoolFormat pools = new PoolFormat(configuration, path, scope, refusedNodes);
    for (Value pool : file.find("pools").map(Value::named).orElse(List.of())) {
      problems.attempt(
          () -> configuration.addRoute(pool.origin().check(() -> pools.read(pool)), pool.origin()));
    }
  }
}
