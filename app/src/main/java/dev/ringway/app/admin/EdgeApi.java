package dev.ringway.app.admin;

import dev.ringway.app.admin.BalancerReport.BackendReport;
import dev.ringway.app.input.Spelling;
import dev.ringway.balance.Backend;
import dev.ringway.edge.Edge;
import dev.ringway.edge.EdgeSettings;
import dev.ringway.edge.cache.Purge;
import dev.ringway.edge.proxy.Group;
import dev.ringway.edge.proxy.Server;
import dev.ringway.transport.Address;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the admin API shows of an edge, and does to it. */
public final class EdgeApi extends BalancerApi {
  private final Edge edge;
  private final Supplier<EdgeSettings> reader;

  public EdgeApi(Edge edge, Supplier<EdgeSettings> reader) {
    super("edge");
    this.edge = edge;
    this.reader = reader;
  }

  @Override
  public BalancerReport report() {
    List<BackendReport> backends = new ArrayList<>();
    for (Group group : edge.groups()) {
      group.backends().forEach(backend -> backends.add(report(group, backend)));
    }
    List<String> listeners = edge.addresses().stream().map(Address::toString).toList();
    return new BalancerReport(listeners, edge.figures(), edge.cacheFigures(), backends);
  }

  private static BackendReport report(Group group, Backend<Server> backend) {
    Server server = backend.target();
    // Whoever waits for a drain to end must see it, even if the backend is down meanwhile.
    Backend.State state = backend.isDraining() ? Backend.State.DRAINING : backend.state();
    return new BackendReport(
        group.name(),
        backend.member().name(),
        server.origin().toString(),
        backend.member().weight(),
        Spelling.normalize(state.name()),
        backend.inFlight(),
        server.requests(),
        server.failures(),
        backend.lastFailure());
  }

  @Override
  Object carryOut(BalancerOrder.Action action, BalancerOrder order) {
    return switch (action) {
      case DRAIN, UNDRAIN, RELOAD -> super.carryOut(action, order);
      case PURGE -> new BalancerOrder.Purged(edge.purge(purgeOf(order)).join());
      case WARM -> edge.warm(urlsOf(order)).join();
    };
  }

  @Override
  List<BackendReport> setDraining(Predicate<String> groups, String wanted, boolean drains) {
    List<BackendReport> changed = new ArrayList<>();
    for (Group group : edge.groups()) {
      for (Backend<Server> backend : group.backends()) {
        if (groups.test(group.name()) && namesOf(backend).contains(wanted)) {
          backend.setDraining(drains);
          changed.add(report(group, backend));
        }
      }
    }
    return changed;
  }

  private static List<String> namesOf(Backend<Server> backend) {
    Server server = backend.target();
    return List.of(
        backend.member().name(), server.origin().toString(), server.origin().address().toString());
  }

  @Override
  void readAgain() {
    edge.reload(reader.get());
  }

  private static Purge purgeOf(BalancerOrder order) {
    if (Stream.of(order.url, order.prefix, order.tag).filter(Objects::nonNull).count() != 1) {
      throw new IllegalArgumentException("a purge has one of url, prefix and tag; give just one");
    } else if (order.url != null) {
      return Purge.url(order.url);
    }
    return order.prefix != null
        ? Purge.prefix(order.prefix)
        : Purge.tag(Objects.requireNonNull(order.tag));
  }

  private static List<String> urlsOf(BalancerOrder order) {
    List<String> urls = Order.required(order.urls, "urls");
    urls.forEach(url -> Order.required(url, "a URL"));
    return urls;
  }
}
