package dev.ringway.app.admin;

import dev.ringway.app.admin.EdgeReport.BackendReport;
import dev.ringway.app.input.Spelling;
import dev.ringway.app.input.UserException;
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
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the admin API shows of an edge, and does to it. */
public final class EdgeApi {
  private static final Logger LOG = LoggerFactory.getLogger(EdgeApi.class);

  private final Edge edge;
  private final Supplier<EdgeSettings> reader;

  public EdgeApi(Edge edge, Supplier<EdgeSettings> reader) {
    this.edge = edge;
    this.reader = reader;
  }

  EdgeReport report() {
    List<BackendReport> backends = new ArrayList<>();
    for (Group group : edge.groups()) {
      group.backends().forEach(backend -> backends.add(report(group, backend)));
    }
    List<String> listeners = edge.addresses().stream().map(Address::toString).toList();
    return new EdgeReport(listeners, edge.figures(), edge.cacheFigures(), backends);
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
        server.lastFailure());
  }

  Object carryOut(EdgeOrder.Action action, EdgeOrder order) {
    return switch (action) {
      case DRAIN -> setDraining(order, true);
      case UNDRAIN -> setDraining(order, false);
      case RELOAD -> reload();
      case PURGE -> new EdgeOrder.Purged(edge.purge(purgeOf(order)).join());
      case WARM -> edge.warm(urlsOf(order)).join();
    };
  }

  /** Answers with only the backends that it has changed. */
  private List<BackendReport> setDraining(EdgeOrder order, boolean drains) {
    String wanted = Order.required(order.backend, "backend").replaceFirst("/$", "");
    List<BackendReport> changed = new ArrayList<>();
    for (Group group : edge.groups()) {
      for (Backend<Server> backend : group.backends()) {
        boolean isInGroup = order.group == null || order.group.equals(group.name());
        if (isInGroup && namesOf(backend).contains(wanted)) {
          backend.setDraining(drains);
          LOG.info(
              "Backend {} of '{}' {}", backend, group.name(), drains ? "drains" : "drains no more");
          changed.add(report(group, backend));
        }
      }
    }
    if (changed.isEmpty()) {
      throw new IllegalArgumentException(
          "there is no backend '%s'%s; see 'ringway edge status'"
              .formatted(wanted, order.group == null ? "" : " in '" + order.group + "'"));
    }
    return changed;
  }

  private static List<String> namesOf(Backend<Server> backend) {
    Server server = backend.target();
    return List.of(
        backend.member().name(), server.origin().toString(), server.origin().address().toString());
  }

  private synchronized EdgeReport reload() {
    try {
      edge.reload(reader.get());
    } catch (UserException | IllegalArgumentException unfit) {
      throw new IllegalArgumentException(
          unfit.getMessage() + ". The edge goes on as before.", unfit);
    }
    LOG.info("The edge has reloaded its configuration");
    return report();
  }

  private static Purge purgeOf(EdgeOrder order) {
    if (Stream.of(order.url, order.prefix, order.tag).filter(Objects::nonNull).count() != 1) {
      throw new IllegalArgumentException("a purge has one of url, prefix and tag; give just one");
    } else if (order.url != null) {
      return Purge.url(order.url);
    }
    return order.prefix != null
        ? Purge.prefix(order.prefix)
        : Purge.tag(Objects.requireNonNull(order.tag));
  }

  private static List<String> urlsOf(EdgeOrder order) {
    List<String> urls = Order.required(order.urls, "urls");
    urls.forEach(url -> Order.required(url, "a URL"));
    return urls;
  }
}
