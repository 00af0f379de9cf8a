package dev.ringway.app.metrics;

import dev.ringway.pool.ServerFigures;
import dev.ringway.router.PoolFigures;
import dev.ringway.router.Router;

/** The traffic of this router's own clients. */
public record RouterMetrics(Router router) implements Metrics.Source {
  @Override
  public void writeTo(Sheet sheet) {
    for (PoolFigures pool : router.figures()) {
      write(sheet.row("pool", pool.pool()), pool);
      for (ServerFigures server : pool.servers()) {
        write(sheet.row("pool", pool.pool(), "server", server.server()), server);
      }
    }
  }

  private static void write(Sheet.Row row, PoolFigures pool) {
    row.counter("router_requests", pool.requests(), "Commands from clients.");
    row.counter("router_hits", pool.hits(), "Keys read and found.");
    row.counter("router_misses", pool.misses(), "Keys read and not found, or whose server failed.");
    row.counter("router_errors", pool.errors(), "Error replies, and requests with no reply.");
    row.counter("router_forward_errors", pool.forwardErrors(), "Requests no server answered.");
    row.gauge("router_connections", pool.clientConnections(), "Open connections of clients.");
    row.counter("router_accepted_connections", pool.clientsAccepted(), "Connections accepted.");
    row.counter("router_broken_connections", pool.clientErrors(), "Connections that broke.");
    row.counter("router_failovers", pool.serverEjects(), "Times that a server was fenced.");
    row.histogram("router_latency_seconds", pool.latency(), "How long servers took to answer.");
  }

  /** A histogram for each server would be most of all series, so there is only the mean. */
  private static void write(Sheet.Row row, ServerFigures server) {
    row.counter("router_server_requests", server.requests(), "Requests sent to the server.");
    row.counter("router_server_responses", server.responses(), "Requests that it answered.");
    row.counter("router_server_wait_seconds", server.latency().sumSeconds(), "Their summed wait.");
    row.counter("router_server_timeouts", server.timeouts(), "Requests that timed out.");
    row.counter("router_server_connection_errors", server.errors(), "Connections that failed.");
    row.counter("router_server_sent_bytes", server.requestBytes(), "Bytes of requests.");
    row.counter("router_server_received_bytes", server.responseBytes(), "Bytes of replies.");
    row.gauge(
        "router_server_pending_requests",
        server.inQueue() + server.outQueue(),
        "Requests not yet answered.");
  }
}
