package dev.ringway.app.config;

import dev.ringway.app.input.Parse;
import dev.ringway.app.input.Problems;
import dev.ringway.app.input.Section;
import dev.ringway.app.input.Spelling;
import dev.ringway.app.input.Value;
import dev.ringway.edge.EdgeSettings;
import dev.ringway.edge.Route;
import dev.ringway.edge.cache.CachePolicy;
import dev.ringway.edge.origin.StaticFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the edge's routes in a ringway.yaml.
 *
 * @param policy what a route inherits; null if the edge's cache is off
 */
record EdgeRoutesFormat(EdgeSettings settings, @Nullable CachePolicy policy, Path file) {
  private static final List<String> DESTINATIONS =
      List.of("backends", "redirect", "files", "bucket", "queue");
  private static final List<String> KEYS =
      List.of(
          "host",
          "path",
          "strip_path",
          "cache",
          "backends",
          "redirect",
          "files",
          "bucket",
          "prefix",
          "index",
          "max_age",
          "queue",
          "max_body",
          "result_life",
          "headers");
  private static final String INDEX = "index.html";
  private static final Duration MAX_AGE = Duration.ofMinutes(1);

  /**
   * The groups that routes name, since the others may be for {@code dns} or {@code l4}. All count
   * if there are no routes, or if a name is wrong and its message should suggest another.
   */
  static Set<String> groupsInUse(Section edge, List<String> declared) {
    Set<String> named = new HashSet<>();
    for (Value route : edge.find("routes").map(Value::items).orElse(List.of())) {
      for (String key : List.of("backends", "redirect", "bucket")) {
        route.section(KEYS).find(key, name -> name).ifPresent(named::add);
      }
    }
    return edge.find("routes").isPresent() && declared.containsAll(named)
        ? named
        : Set.copyOf(declared);
  }

  /** With no routes, everything goes to the only group, or to the parents. */
  void read(Section edge) {
    List<Value> routes = edge.find("routes").map(Value::items).orElse(List.of());
    Problems problems = new Problems();
    for (Value item : routes) {
      problems.attempt(() -> item.origin().check(() -> settings.route(route(item))));
    }
    problems.throwIfAny();
    List<String> groups = ownGroups();
    if (routes.isEmpty() && (groups.size() == 1 || (groups.isEmpty() && hasParents()))) {
      Route.Destination to =
          groups.isEmpty() ? new Route.Parents() : new Route.Proxy(groups.get(0));
      settings.route(new Route(null, "/", false, to, policy));
    }
  }

  private Route route(Value item) {
    Section route = item.section(KEYS);
    Route.Destination to = destination(item, route);
    boolean hasObjects = to instanceof Route.Directory || to instanceof Route.Bucket;
    refuseUnless(hasObjects, route, "index", "files or bucket");
    refuseUnless(hasObjects, route, "max_age", "files or bucket");
    refuseUnless(to instanceof Route.Bucket, route, "prefix", "bucket");
    refuseUnless(!(to instanceof Route.Parents), route, "strip_path", "a destination of its own");
    boolean queues = to instanceof Route.Queue;
    QueueRouteKeys.OPTIONS.forEach(key -> refuseUnless(queues, route, key, "queue"));
    refuseUnless(!queues, route, "strip_path", "other destinations than queue");
    refuseUnless(!queues, route, "cache", "other destinations than queue");
    return new Route(
        route.find("host", host -> host).orElse(null),
        route.get("path", path -> path, "/"),
        route.find("strip_path", Parse::bool).orElse(hasObjects),
        to,
        EdgeCacheKeys.policy(route, EdgeCacheKeys.OF_ROUTE, policy));
  }

  private static void refuseUnless(boolean fits, Section route, String key, String partner) {
    if (!fits && route.find(key).isPresent()) {
      throw route.require(key).problem("%s goes only with %s; remove it".formatted(key, partner));
    }
  }

  private Route.Destination destination(Value item, Section route) {
    List<String> given = DESTINATIONS.stream().filter(key -> route.find(key).isPresent()).toList();
    if (given.isEmpty() && hasParents()) {
      return new Route.Parents();
    } else if (given.size() != 1) {
      throw item.problem(
          "a route has one destination; give one of " + String.join(", ", DESTINATIONS));
    }
    Value value = route.require(given.get(0));
    String index = route.get("index", name -> name, INDEX);
    Duration maxAge = route.find("max_age", Parse::durationOrZero).orElse(MAX_AGE);
    return switch (given.get(0)) {
      case "backends" -> new Route.Proxy(value.as(this::group));
      case "redirect" -> new Route.Redirect(value.as(this::group));
      case "queue" -> QueueRouteKeys.destination(route);
      case "files" ->
          new Route.Directory(
              value.as(path -> new StaticFiles(file.resolveSibling(path), List.of(index), maxAge)));
      default ->
          new Route.Bucket(
              value.as(this::group), route.get("prefix", path -> path, ""), index, maxAge);
    };
  }

  private String group(String name) {
    List<String> known = ownGroups();
    if (!known.contains(name)) {
      throw new IllegalArgumentException(
          "there is no group '%s' under the file's backends; %s"
              .formatted(
                  name, known.isEmpty() ? "declare it there" : Spelling.suggest(name, known)));
    }
    return name;
  }

  private List<String> ownGroups() {
    Set<String> all = settings.groups().keySet();
    return all.stream().filter(name -> !name.equals(EdgeSettings.PARENTS)).toList();
  }

  private boolean hasParents() {
    return settings.groups().containsKey(EdgeSettings.PARENTS);
  }
}
