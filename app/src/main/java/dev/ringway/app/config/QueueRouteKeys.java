package dev.ringway.app.config;

import dev.ringway.app.input.Parse;
import dev.ringway.app.input.Section;
import dev.ringway.app.input.Spelling;
import dev.ringway.app.input.Value;
import dev.ringway.edge.EdgeSettings;
import dev.ringway.edge.Route;
import dev.ringway.edge.queue.QueueSettings;
import dev.ringway.pool.PoolSettings;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads what a ringway.yaml says of the edge's routes that queue their requests. */
final class QueueRouteKeys {
  static final String QUEUE = "queue";
  static final String RESULT_POOL = "result_pool";

  /** Those of a route, beside {@link #QUEUE}. */
  static final List<String> OPTIONS = List.of("max_body", "result_life", "headers");

  private QueueRouteKeys() {}

  static Route.Queue destination(Section route) {
    return new Route.Queue(
        new QueueSettings(
            route.require(QUEUE).as(QueueRouteKeys::queueName),
            route.find("max_body", Parse::smallSize).orElse(QueueSettings.DEFAULT_MAX_BODY_BYTES),
            route.find("result_life", Parse::duration).orElse(QueueSettings.DEFAULT_RESULT_LIFE),
            route.find("headers").map(Value::items).orElse(List.of()).stream()
                .map(header -> header.as(name -> name))
                .toList()));
  }

  /** It leaves room for the ending of the queue of results. */
  private static String queueName(String name) {
    if (!name.matches("[\\w-]{1,92}")) {
      throw new IllegalArgumentException(
          "'%s' is not a queue's name; use up to 92 ASCII letters, digits, hyphens and underscores"
              .formatted(name));
    }
    return name;
  }

  static boolean areIn(EdgeSettings edge) {
    return edge.routes().stream().anyMatch(route -> route.to() instanceof Route.Queue);
  }

  /** A result does not tell which route its request came by. */
  static void requireOneLifeForEachQueue(Value entry, EdgeSettings edge) {
    Map<String, Duration> lives = new HashMap<>();
    for (Route route : edge.routes()) {
      if (route.to() instanceof Route.Queue to) {
        QueueSettings settings = to.settings();
        Duration other = lives.put(settings.queue(), settings.resultLife());
        if (other != null && !other.equals(settings.resultLife())) {
          throw entry.problem(
              "the routes of queue '%s' share their results; give them the same result_life"
                  .formatted(settings.queue()));
        }
      }
    }
  }

  /** Returns the pool that the edge names for results, or else the only one. */
  static PoolSettings resultPool(Value edge, List<PoolSettings> pools) {
    List<String> names = pools.stream().map(PoolSettings::name).toList();
    Optional<Value> setting = edge.section(EdgeFormat.KEYS).find(RESULT_POOL);
    if (pools.isEmpty()) {
      throw edge.problem(
          "a queue route keeps its results in a pool, where all edges find them; add one under 'pools'");
    } else if (setting.isEmpty() && pools.size() > 1) {
      throw edge.problem(
          "a queue route needs a pool for its results; add result_pool, with one of "
              + String.join(", ", names));
    }
    String name = setting.map(value -> value.as(text -> text)).orElse(names.get(0));
    if (!names.contains(name)) {
      throw setting
          .orElseThrow()
          .problem("there is no pool '%s'; %s".formatted(name, Spelling.suggest(name, names)));
    }
    return pools.get(names.indexOf(name));
  }
}
