package dev.ringway.app.metrics;

import dev.ringway.app.admin.RingApi;
import dev.ringway.app.admin.RingReport;
import dev.ringway.app.admin.Rings;
import dev.ringway.app.admin.ServerReport;
import dev.ringway.app.admin.ServersApi;

/** Each ring as this process sees it, and what its servers say of themselves. */
public record RingMetrics(Rings rings, ServersApi servers) implements Metrics.Source {
  @Override
  public void writeTo(Sheet sheet) {
    for (RingApi api : rings.all()) {
      RingReport ring = api.report();
      write(sheet.row("pool", ring.pool()), ring);
      ring.servers().forEach(it -> write(sheet.row("pool", ring.pool(), "server", it.label()), it));
    }
    for (ServersApi.Report pool : servers.reports()) {
      for (ServerReport server : pool.servers()) {
        if (server.figures() != null) {
          write(sheet.row("pool", pool.pool(), "server", server.label()), server.figures());
        }
      }
    }
  }

  private static void write(Sheet.Row row, RingReport ring) {
    row.gauge("ring_epoch", ring.epoch(), "The ring's version.");
    row.flag("ring_is_store", ring.data().equals("store"), "1 for a store, 0 for a cache.");
    row.flag("ring_changing", ring.step() != null, "1 while a change is under way.");
    if (ring.coordinated()) {
      row.flag("ring_coordinator_up", ring.coordinatorAnswers(), "1 if ZooKeeper answers.");
      row.flag("ring_leader", ring.leadsHere(), "1 if this process leads the ring.");
      row.gauge("ring_parties", ring.parties(), "Routers and Java clients that are registered.");
      row.flag("ring_change_blocked", !ring.obstacle().isEmpty(), "1 if a change is held up.");
      row.gauge("ring_change_moved_keys", ring.keysMoved(), "Keys that this change has moved.");
      row.gauge("ring_change_expected_keys", ring.keysExpected(), "Keys that it is to move.");
    }
  }

  private static void write(Sheet.Row row, RingReport.Member server) {
    boolean isOut = server.role().equals("out") || server.role().equals("fenced");
    row.flag("server_up", server.health().equals("answering"), "1 if it answers and may be used.");
    row.flag("server_failed_over", isOut, "1 while it is fenced or out.");
    row.flag("server_old_data", server.health().equals("old_data"), "1 if it has stale data.");
    row.gauge("server_share_ratio", server.share(), "Its share of the keys.");
  }

  private static void write(Sheet.Row row, ServerReport.Figures said) {
    row.gauge("server_memory_used_bytes", said.usedBytes(), "Memory in use, as the server says.");
    if (said.limitBytes() != null) {
      row.gauge("server_memory_limit_bytes", said.limitBytes(), "Its limit, if it has one.");
    }
    row.gauge("server_items", said.items(), "Items held.");
    row.gauge("server_connections", said.connections(), "Open connections of all its clients.");
    row.gauge("server_uptime_seconds", said.uptimeSeconds(), "Time since it started.");
    row.counter("server_evictions", said.evictions(), "Live items dropped for room.");
    row.counter("server_hits", said.hits(), "Keys read and found, by all its clients.");
    row.counter("server_misses", said.misses(), "Keys read and not found, by all its clients.");
  }
}
