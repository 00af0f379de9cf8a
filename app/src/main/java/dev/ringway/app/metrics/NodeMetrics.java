package dev.ringway.app.metrics;

import dev.ringway.node.Node;
import java.util.Map;
import java.util.Objects;

/** The cache nodes in this process, by name. */
public record NodeMetrics(Map<String, Node> nodes) implements Metrics.Source {
  @Override
  public void writeTo(Sheet sheet) {
    nodes.forEach((name, node) -> write(sheet.row("node", name), node.info()));
  }

  private static void write(Sheet.Row row, Map<String, String> info) {
    row.gauge("node_memory_used_bytes", at(info, "used_memory"), "Memory of items and index.");
    row.gauge("node_memory_limit_bytes", at(info, "maxmemory"), "The memory limit.");
    row.gauge("node_items", at(info, "keys"), "Items held.");
    row.gauge("node_connections", at(info, "connected_clients"), "Open connections.");
    row.counter("node_requests", at(info, "total_commands_processed"), "Commands run.");
    row.counter("node_hits", at(info, "keyspace_hits"), "Keys read and found.");
    row.counter("node_misses", at(info, "keyspace_misses"), "Keys read and not found.");
    row.counter("node_evictions", at(info, "evicted_keys"), "Live items dropped for room.");
    row.counter("node_expirations", at(info, "expired_keys"), "Expired items removed.");
    row.counter("node_received_bytes", at(info, "total_net_input_bytes"), "Bytes from clients.");
    row.counter("node_sent_bytes", at(info, "total_net_output_bytes"), "Bytes to clients.");
  }

  private static double at(Map<String, String> info, String name) {
    return Double.parseDouble(Objects.requireNonNull(info.get(name), name));
  }
}
