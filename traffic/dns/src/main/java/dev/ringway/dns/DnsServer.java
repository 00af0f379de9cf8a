package dev.ringway.dns;

import dev.ringway.check.WatchedGroups;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;

/** A running DNS server. Its methods are for any thread but its own loops. */
public final class DnsServer implements AutoCloseable {
  private final DnsSettings first;
  private final Service service = new Service();
  private final WatchedGroups groups;
  private final List<TcpServer> tcp = new CopyOnWriteArrayList<>();
  private final List<UdpServer> udp = new CopyOnWriteArrayList<>();

  private DnsServer(DnsSettings settings, EventLoops loops) {
    first = settings;
    groups = new WatchedGroups(loops.loops().get(0));
  }

  /**
   * Checks every backend once, and then starts serving, with as many threads for UDP as there are
   * loops. Close it before the loops.
   *
   * @throws dev.ringway.transport.ListenException if an address cannot be had
   */
  public static DnsServer start(DnsSettings settings, EventLoops loops) {
    DnsServer server = new DnsServer(settings, loops);
    try {
      server.reload(settings);
      for (Address.Tcp address : settings.addresses()) {
        // TCP first: that fails if another server has the port, whose UDP queries could be shared.
        server.tcp.add(new TcpServer(address, settings.tcp(), server.service, loops));
        server.udp.add(new UdpServer(address, loops.loops().size(), server.service));
      }
    } catch (RuntimeException failed) {
      server.close();
      throw failed;
    }
    return server;
  }

  /**
   * Takes new settings in one step, once any new backend has been checked.
   *
   * @throws IllegalArgumentException with the cause and the fix; then nothing has changed
   */
  public synchronized void reload(DnsSettings next) {
    if (!next.addresses().equals(first.addresses()) || !next.tcp().equals(first.tcp())) {
      throw new IllegalArgumentException(
          "a reload cannot change the listeners or their limits; undo that, or restart");
    }
    Map<String, GroupAddresses> addresses = new HashMap<>();
    next.groups().forEach((name, spec) -> addresses.put(name, new GroupAddresses(spec.strategy())));
    Catalog catalog = new Catalog(next.zones(), addresses);
    groups.watch(
        next.groups(),
        states -> {
          addresses.forEach(
              (name, group) -> group.update(Objects.requireNonNull(states.get(name))));
          service.catalog = catalog;
        });
    service.limiter = new RateLimiter(next.rateLimit());
  }

  public List<Address.Tcp> addresses() {
    return first.addresses();
  }

  public WatchedGroups groups() {
    return groups;
  }

  /** How many messages have had each outcome, and how many TCP connections are open. */
  public Map<String, Long> figures() {
    Map<String, Long> figures = service.figures();
    figures.put("connections", tcp.stream().mapToLong(TcpServer::openConnections).sum());
    return figures;
  }

  @Override
  public void close() {
    udp.forEach(UdpServer::close);
    tcp.forEach(TcpServer::close);
    groups.close();
  }
}
