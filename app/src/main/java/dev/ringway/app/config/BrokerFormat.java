package dev.ringway.app.config;

import dev.ringway.app.input.Parse;
import dev.ringway.app.input.Secrets;
import dev.ringway.app.input.Section;
import dev.ringway.app.input.Value;
import dev.ringway.messaging.spi.BrokerUrl;
import dev.ringway.pool.PoolSettings;
import dev.ringway.router.Route;
import dev.ringway.transport.Address;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the section {@code broker} of a ringway.yaml. */
record BrokerFormat(Configuration configuration, Path file) {
  private static final List<String> REMOTE_KEYS = List.of("url", "url_file", "url_env");
  private static final List<String> EMBEDDED_KEYS =
      List.of("listen", "max_size", "user", "password", "password_file", "password_env");
  private static final List<String> KEYS =
      Stream.concat(EMBEDDED_KEYS.stream(), REMOTE_KEYS.stream()).toList();
  private static final String DEFAULT_USER = "ringway";
  private static final long LEAST_BYTES = 1 << 20;

  /** Comes after the edge, which needs the broker and a pool only if it has queue routes. */
  void read(Section top, Scope scope) {
    boolean hasQueueRoutes =
        configuration.edge() != null && QueueRouteKeys.areIn(configuration.edgeSettings());
    if (hasQueueRoutes || scope.includes(Scope.BROKER)) {
      top.find("broker").map(this::plan).ifPresent(configuration::setBroker);
    }
    if (hasQueueRoutes) {
      Value edge = top.require("edge");
      QueueRouteKeys.requireOneLifeForEachQueue(edge, configuration.edgeSettings());
      if (configuration.broker() == null) {
        throw edge.problem(
            "a queue route needs a broker; add 'broker: {listen: 61616}', or its url");
      }
      configuration.setResultPool(QueueRouteKeys.resultPool(edge, pools(scope)));
    }
  }

  private List<PoolSettings> pools(Scope scope) {
    Configuration withPools =
        scope.includes(Scope.POOLS)
            ? configuration
            : ConfigurationFile.read(file, configuration.threads(), Scope.POOLS);
    return withPools.routes().stream().map(Route::pool).toList();
  }

  private BrokerPlan plan(Value entry) {
    Section broker = entry.section(KEYS);
    Optional<Value> url = given(broker, REMOTE_KEYS).findFirst();
    if (url.isEmpty()) {
      return embedded(entry, broker);
    }
    Optional<Value> other = given(broker, KEYS).filter(it -> !it.equals(url.get())).findFirst();
    if (other.isPresent()) {
      throw other
          .get()
          .problem(
              "%s does not go with %s, which names a broker that runs elsewhere; keep one of the two"
                  .formatted(other.get().key(), url.get().key()));
    }
    return remote(url.get());
  }

  private static Stream<Value> given(Section broker, List<String> keys) {
    return keys.stream().map(broker::find).flatMap(Optional::stream);
  }

  private BrokerPlan remote(Value setting) {
    String url =
        switch (setting.key()) {
          case "url_file" -> Secrets.inFile(setting.as(file::resolveSibling), setting.origin());
          case "url_env" -> Secrets.inEnvironment(setting.as(name -> name), setting.origin());
          default -> setting.verbatim();
        };
    if (setting.origin().check(() -> BrokerUrl.parse(url)).scheme().equals("embedded")) {
      throw setting.problem("to run a broker here, write 'listen: 61616' in place of a URL");
    }
    return new BrokerPlan.Remote(url);
  }

  private BrokerPlan embedded(Value entry, Section broker) {
    Address.Tcp listen = broker.get("listen", Addresses::portOrTcp, "" + BrokerPlan.DEFAULT_PORT);
    Value where = broker.find("listen").orElse(entry);
    configuration.claim(listen, where.origin());
    String password = new AccessKeys(broker, file).passwordOf("").orElse(null);
    if (password == null && broker.find("user").isPresent()) {
      throw broker.require("user").problem("a user needs a password; add password_file");
    }
    if (password == null && !listen.isLocal()) {
      throw where.problem(
          "other machines can reach %s, and it would ask them for no password; add password_file or password_env"
              .formatted(listen));
    }
    return new BrokerPlan.Embedded(
        listen,
        broker.get("user", name -> name, DEFAULT_USER),
        password,
        broker.find("max_size", BrokerFormat::size).orElse(null));
  }

  private static long size(String text) {
    long bytes = Parse.size(text);
    if (bytes < LEAST_BYTES) {
      throw new IllegalArgumentException("'%s' is too small; use 1m or more".formatted(text));
    }
    return bytes;
  }
}
