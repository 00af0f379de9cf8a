package dev.ringway.app.config;

import dev.ringway.app.input.Spelling;
import dev.ringway.balance.Strategy;
import dev.ringway.edge.proxy.HashKey;
import java.util.List;

/** A way to choose among backends, as files and flags name it. */
public record Balance(Strategy strategy, HashKey key) {
  public static final Balance DEFAULT = new Balance(Strategy.WEIGHTED, HashKey.NONE);

  /** Not bounded: a URL that went to two parents would be fetched twice. */
  public static final Balance OF_PARENTS = new Balance(Strategy.HASH, HashKey.URL);

  private static final List<String> NAMES =
      List.of(
          "weighted",
          "round_robin",
          "random",
          "least_connections",
          "latency",
          "source",
          "url",
          "header:NAME",
          "cookie:NAME");

  public static Balance parse(String text) {
    String[] parts = text.split(":", 2);
    String name = parts.length == 2 ? parts[1].strip() : "";
    String kind = Spelling.normalize(parts[0]) + (name.matches("[\\w.-]+") ? ":" : "");
    return switch (kind) {
      case "weighted" -> DEFAULT;
      case "round_robin" -> new Balance(Strategy.ROUND_ROBIN, HashKey.NONE);
      case "random" -> new Balance(Strategy.RANDOM, HashKey.NONE);
      case "least_connections" -> new Balance(Strategy.LEAST_CONNECTIONS, HashKey.NONE);
      case "latency" -> new Balance(Strategy.LATENCY, HashKey.NONE);
      case "source" -> new Balance(Strategy.HASH, HashKey.SOURCE);
      case "url" -> new Balance(Strategy.BOUNDED_HASH, HashKey.URL);
      case "header:" -> new Balance(Strategy.BOUNDED_HASH, HashKey.header(name));
      case "cookie:" -> new Balance(Strategy.BOUNDED_HASH, HashKey.cookie(name));
      default ->
          throw new IllegalArgumentException(
              "'%s' is unknown; %s".formatted(text, Spelling.suggest(text, NAMES)));
    };
  }
}
