package dev.ringway.app.dns;

import dev.ringway.app.admin.Balancer;
import dev.ringway.check.WatchedGroups;
import dev.ringway.dns.DnsServer;
import dev.ringway.dns.DnsSettings;
import dev.ringway.transport.Address;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The DNS server of a process.
 *
 * @param reader gives the settings for a reload
 */
public record RunningDns(DnsServer server, Supplier<DnsSettings> reader) implements Balancer {
  @Override
  public WatchedGroups groups() {
    return server.groups();
  }

  @Override
  public List<String> listeners() {
    return server.addresses().stream().map(Address::toString).toList();
  }

  @Override
  public Map<String, Long> figures() {
    return server.figures();
  }

  @Override
  public void reload() {
    server.reload(reader.get());
  }

  @Override
  public void close() {
    server.close();
  }
}
