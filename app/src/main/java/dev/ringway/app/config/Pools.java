package dev.ringway.app.config;

import dev.ringway.app.input.Origin;
import dev.ringway.app.input.Parse;
import dev.ringway.app.input.Problems;
import dev.ringway.app.input.Section;
import dev.ringway.app.input.Value;
import dev.ringway.pool.Backend;
import dev.ringway.pool.PoolSettings;
import dev.ringway.ring.KeyHash;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import dev.ringway.transport.ListenSettings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The parts of a pool that both formats share. */
final class Pools {
  private Pools() {}

  /** Applies the pool's {@code hash} and {@code hash_tag}. */
  static Placement withHashing(Placement placement, Section pool, Set<KeyHash> hashes) {
    Placement hashed =
        pool.find("hash", text -> placement.withHash(Parse.choice(text, hashes))).orElse(placement);
    return pool.find("hash_tag")
        .map(tag -> tag.origin().check(() -> hashed.withHashTag(tag.verbatim())))
        .orElse(hashed);
  }

  static PoolSettings.Data data(Section pool, Backend backend) {
    return pool.find("data", text -> Parse.choice(text, PoolSettings.Data.class))
        .orElse(backend.defaultData());
  }

  /** Says what is missing if the pool's switch of this name asks for failover in vain. */
  static void noteFailover(
      Configuration configuration, PoolSettings settings, Section pool, String key) {
    if (!pool.isOn(key)) {
      return;
    }
    Origin origin = pool.require(key).origin();
    if (settings.data() == PoolSettings.Data.CACHE) {
      configuration.addWishForFailover(settings.name(), origin);
    } else {
      configuration.addNote(
          origin.say(
              ("pool '%s' is a store, so a dead server's keys fail until it is back. If its data can"
                      + " be lost, add 'data: cache' to the pool, and run with --zookeeper, to get"
                      + " failover")
                  .formatted(settings.name())));
    }
  }

  /** Reads the pool's {@code servers}, and checks that they form a ring. */
  static List<Server> servers(
      Section pool,
      Placement placement,
      Collection<ListenSettings> listeners,
      Function<Value, Server> reader) {
    Value list = pool.require("servers");
    List<Server> servers = new ArrayList<>();
    Problems problems = new Problems();
    for (Value item : list.items()) {
      problems.attempt(() -> servers.add(apartFrom(listeners, reader.apply(item), item)));
    }
    problems.throwIfAny();
    return list.origin().check(() -> Ring.of(placement, servers)).servers();
  }

  private static Server apartFrom(Collection<ListenSettings> listeners, Server server, Value item) {
    if (listeners.stream().anyMatch(listener -> Addresses.reaches(server, listener.address()))) {
      throw item.problem(
          "%s is this pool's own listener, so requests would go round in a circle; change one of the two"
              .formatted(server.address()));
    }
    return server;
  }
}
