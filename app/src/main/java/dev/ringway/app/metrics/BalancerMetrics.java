package dev.ringway.app.metrics;

import dev.ringway.app.admin.BalancerApi;
import dev.ringway.app.admin.BalancerReport;
import dev.ringway.app.admin.BalancerReport.BackendReport;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** An edge, a DNS server or a kernel balancer, and its backends. */
public record BalancerMetrics(BalancerApi balancer) implements Metrics.Source {
  private static final String FETCHES = "fetches_";
  private static final List<String> CACHE_RESULTS =
      List.of("hits", "stale_hits", "collapsed", "misses", "bypasses", "refusals");

  @Override
  public void writeTo(Sheet sheet) {
    String kind = balancer.name();
    BalancerReport report = balancer.report();
    for (BackendReport it : report.backends()) {
      write(sheet.row("balancer", kind, "group", it.group(), "backend", it.name()), it);
    }
    switch (kind) {
      case "edge" -> {
        writeEdge(sheet.row(), report.figures());
        writeCache(sheet, report.cache());
      }
      case "dns" -> writeDns(sheet, report.figures());
      default -> writeKernel(sheet.row(), report.figures());
    }
  }

  private static void write(Sheet.Row row, BackendReport backend) {
    row.flag("backend_up", backend.state().equals("up"), "1 if it is healthy and not draining.");
    row.flag("backend_draining", backend.state().equals("draining"), "1 while it drains.");
    if (backend.requests() != null && backend.failures() != null && backend.inFlight() != null) {
      row.counter("backend_requests", backend.requests(), "Requests that an edge sent to it.");
      row.counter("backend_failures", backend.failures(), "Those that failed.");
      row.gauge("backend_pending_requests", backend.inFlight(), "Those under way.");
    }
  }

  private static void writeEdge(Sheet.Row row, Map<String, Long> edge) {
    row.counter("edge_requests", at(edge, "requests"), "Requests from clients.");
    row.gauge("edge_connections", at(edge, "connections"), "Open connections of clients.");
    row.counter("edge_dropped_log_lines", at(edge, "log_lines_dropped"), "Access log lines lost.");
  }

  private static void writeCache(Sheet sheet, Map<String, Long> cache) {
    if (cache.isEmpty()) {
      return;
    }
    cache.forEach(
        (name, count) -> {
          if (CACHE_RESULTS.contains(name)) {
            sheet.row("result", name).counter("edge_cache_requests", count, "By how they ended.");
          } else if (name.startsWith(FETCHES)) {
            sheet
                .row("outcome", name.substring(FETCHES.length()))
                .counter("edge_cache_fetches", count, "Fetches from origins, by how they ended.");
          }
        });
    Sheet.Row row = sheet.row();
    row.gauge("edge_cache_items", at(cache, "items"), "Items held.");
    row.gauge("edge_cache_memory_used_bytes", at(cache, "used_bytes"), "Their memory.");
    row.gauge("edge_cache_memory_limit_bytes", at(cache, "limit_bytes"), "The memory limit.");
    row.counter("edge_cache_evictions", at(cache, "evictions"), "Live items dropped for room.");
  }

  private static void writeDns(Sheet sheet, Map<String, Long> dns) {
    dns.forEach(
        (name, count) -> {
          if (name.equals("connections")) {
            sheet.row().gauge("dns_connections", count, "Open TCP connections.");
          } else {
            sheet.row("outcome", name).counter("dns_queries", count, "By how they ended.");
          }
        });
  }

  private static void writeKernel(Sheet.Row row, Map<String, Long> kernel) {
    row.counter("l4_request_bytes", at(kernel, "request_bytes"), "Bytes towards backends.");
    row.counter("l4_reply_bytes", at(kernel, "reply_bytes"), "Bytes back, in NAT mode.");
  }

  private static long at(Map<String, Long> figures, String name) {
    return Objects.requireNonNull(figures.get(name), name);
  }
}
