package dev.ringway.app.admin;

import dev.ringway.app.config.Addresses;
import dev.ringway.app.input.Parse;
import dev.ringway.app.input.Spelling;
import dev.ringway.pool.PoolSettings;
import dev.ringway.ring.Distribution;
import dev.ringway.ring.KeyHash;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Server;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The body of a POST. Each action reads the fields that it needs. */
public final class Order {
  public @Nullable String pool;
  public @Nullable String server;
  public @Nullable String name;
  public @Nullable Integer weight;
  public @Nullable List<Listed> servers;
  public @Nullable Rule placement;
  public @Nullable Long rate;
  public boolean wipe;
  public boolean plan;

  /** A server of a list. */
  public record Listed(@Nullable String address, @Nullable String name, @Nullable Integer weight) {
    Server toServer() {
      return Addresses.server(
          required(address, "address"), Objects.requireNonNullElse(weight, 1), name);
    }
  }

  /** A placement. What is left out is the distribution's default. */
  public record Rule(
      @Nullable String distribution,
      @Nullable String hash,
      @Nullable String hashTag,
      @Nullable Integer pointsPerServer) {
    static Rule of(Placement placement) {
      return new Rule(
          Spelling.normalize(placement.distribution().name()),
          Spelling.normalize(placement.hash().name()),
          placement.hashTag(),
          placement.pointsPerServer());
    }

    Placement toPlacement() {
      Placement plain =
          Placement.of(Parse.choice(required(distribution, "distribution"), Distribution.class));
      return new Placement(
          plain.distribution(),
          hash == null ? plain.hash() : Parse.choice(hash, KeyHash.class),
          hashTag,
          Objects.requireNonNullElse(pointsPerServer, plain.pointsPerServer()));
    }
  }

  /** Asks for the servers and the placement of a configured pool. */
  public void setRing(PoolSettings configured) {
    placement = Rule.of(configured.placement());
    servers =
        configured.servers().stream()
            .map(each -> new Listed(each.address(), each.name(), each.weight()))
            .toList();
  }

  static <T> T required(@Nullable T value, String field) {
    if (value == null) {
      throw new IllegalArgumentException("'%s' is missing; add it".formatted(field));
    }
    return value;
  }
}
