package dev.ringway.app.stats;

import dev.ringway.pool.ServerFigures;
import dev.ringway.router.PoolFigures;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/** A router's figures, in twemproxy's JSON: its names, in its order. */
public final class TwemproxyStats {
  /** The release whose format this is. Monitoring reads it to know what to expect. */
  private static final String VERSION = "0.5.0";

  private static final String MEMCACHED_PORT = ":11211";

  /** Datadog's check decodes each read apart, so no character may take several bytes. */
  private static final JsonMapper MAPPER =
      JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  /** Looked up once, since a slow resolver would hold up every report. */
  private static final String HOST_NAME = hostName();

  private record Field<T>(String name, ToLongFunction<T> value, String meaning) {}

  private static final List<Field<PoolFigures>> OF_POOL =
      List.of(
          new Field<>("client_eof", PoolFigures::clientEofs, "clients that closed in order"),
          new Field<>("client_err", PoolFigures::clientErrors, "client connections that broke"),
          new Field<>("client_connections", PoolFigures::clientConnections, "clients now"),
          new Field<>("server_ejects", PoolFigures::serverEjects, "times a server was fenced"),
          new Field<>("forward_error", PoolFigures::forwardErrors, "requests with no reply"),
          new Field<>("fragments", PoolFigures::fragments, "parts that requests were split into"));

  private static final List<Field<ServerFigures>> OF_SERVER =
      List.of(
          new Field<>("server_eof", ServerFigures::eofs, "connections that it closed"),
          new Field<>("server_err", ServerFigures::errors, "connections that failed"),
          new Field<>("server_timedout", ServerFigures::timeouts, "requests that timed out"),
          new Field<>("server_connections", ServerFigures::connections, "connections now"),
          new Field<>(
              "server_ejected_at",
              ServerFigures::ejectedAtMicros,
              "Unix time in microseconds when it was last fenced"),
          new Field<>("requests", ServerFigures::requests, "requests sent"),
          new Field<>("request_bytes", ServerFigures::requestBytes, "their bytes"),
          new Field<>("responses", ServerFigures::responses, "replies received"),
          new Field<>("response_bytes", ServerFigures::responseBytes, "their bytes"),
          new Field<>("in_queue", ServerFigures::inQueue, "requests not yet sent"),
          new Field<>("in_queue_bytes", ServerFigures::inQueueBytes, "their bytes"),
          new Field<>("out_queue", ServerFigures::outQueue, "requests sent and not answered"),
          new Field<>("out_queue_bytes", ServerFigures::outQueueBytes, "their bytes"));

  private TwemproxyStats() {}

  /** Lists each figure with its meaning, in the layout of {@code nutcracker -D}. */
  public static List<String> describe() {
    List<String> lines = new ArrayList<>(List.of("pool stats:"));
    OF_POOL.forEach(field -> lines.add(describe(field)));
    lines.addAll(List.of("", "server stats:"));
    OF_SERVER.forEach(field -> lines.add(describe(field)));
    return lines;
  }

  private static String describe(Field<?> field) {
    return "  %-20s\"%s\"".formatted(field.name(), field.meaning());
  }

  static String report(List<PoolFigures> pools, Instant startedAt) {
    long now = Instant.now().getEpochSecond();
    Map<String, Object> report = new LinkedHashMap<>();
    report.put("service", "nutcracker");
    report.put("source", HOST_NAME);
    report.put("version", VERSION);
    report.put("uptime", now - startedAt.getEpochSecond());
    report.put("timestamp", now);
    report.put(
        "total_connections",
        connections(
            pools, PoolFigures::clientsAccepted, it -> it.connections() + it.eofs() + it.errors()));
    report.put(
        "curr_connections",
        connections(pools, PoolFigures::clientConnections, ServerFigures::connections));
    for (PoolFigures pool : pools) {
      Map<String, Object> figures = figures(OF_POOL, pool);
      pool.servers().forEach(server -> figures.put(nameOf(server), figures(OF_SERVER, server)));
      report.put(pool.pool(), figures);
    }
    return MAPPER.writeValueAsString(report) + "\n";
  }

  /** twemproxy counts each pool's listener as a connection. */
  private static long connections(
      List<PoolFigures> pools,
      ToLongFunction<PoolFigures> ofClients,
      ToLongFunction<ServerFigures> toServer) {
    return pools.size()
        + pools.stream().mapToLong(ofClients).sum()
        + pools.stream().flatMap(pool -> pool.servers().stream()).mapToLong(toServer).sum();
  }

  private static <T> Map<String, Object> figures(List<Field<T>> fields, T source) {
    Map<String, Object> figures = new LinkedHashMap<>();
    fields.forEach(field -> figures.put(field.name(), field.value().applyAsLong(source)));
    return figures;
  }

  /** Without a name, twemproxy leaves memcached's port out, and ends a socket's path in a colon. */
  static String nameOf(ServerFigures server) {
    String address = server.address();
    if (!server.server().equals(address)) {
      return server.server();
    } else if (address.startsWith("/")) {
      return address + ":";
    }
    return address.replaceFirst(MEMCACHED_PORT + "$", "").replaceAll("[\\[\\]]", "");
  }

  private static String hostName() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException unlisted) {
      // The JDK has the name, and gives it only in this message: "NAME: cause".
      return String.valueOf(unlisted.getMessage()).split(":", 2)[0];
    }
  }
}
