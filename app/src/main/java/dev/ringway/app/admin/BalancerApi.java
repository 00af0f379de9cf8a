package dev.ringway.app.admin;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import dev.ringway.app.admin.BalancerReport.BackendReport;
import dev.ringway.app.input.UserException;
import java.util.List;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The orders that the edge, the DNS server and the kernel balancer all take. */
public abstract class BalancerApi {
  private static final Logger LOG = LoggerFactory.getLogger(BalancerApi.class);

  private final String name;

  BalancerApi(String name) {
    this.name = name;
  }

  public String name() {
    return name;
  }

  public abstract BalancerReport report();

  /** Returns the backends that go by this name or address, in the groups that qualify. */
  abstract List<BackendReport> setDraining(
      Predicate<String> groups, String backend, boolean drains);

  abstract void readAgain();

  Object carryOut(BalancerOrder.Action action, BalancerOrder order) {
    return switch (action) {
      case DRAIN -> drain(order, true);
      case UNDRAIN -> drain(order, false);
      case RELOAD -> reload();
      case PURGE, WARM -> throw new Rejection(HTTP_NOT_FOUND, "only /edge has a cache; use that");
    };
  }

  private List<BackendReport> drain(BalancerOrder order, boolean drains) {
    String wanted = Order.required(order.backend, "backend").replaceFirst("/$", "");
    List<BackendReport> changed =
        setDraining(group -> order.group == null || order.group.equals(group), wanted, drains);
    if (changed.isEmpty()) {
      throw new IllegalArgumentException(
          "there is no backend '%s'%s; see 'ringway %s status'"
              .formatted(wanted, order.group == null ? "" : " in '" + order.group + "'", name));
    }
    for (BackendReport one : changed) {
      String news = drains ? "drains" : "drains no more";
      LOG.info("Backend {} of '{}' {}", one.name(), one.group(), news);
    }
    return changed;
  }

  private synchronized BalancerReport reload() {
    String subject = name.equals("edge") ? "The edge" : "The " + name + " balancer";
    try {
      readAgain();
    } catch (UserException | IllegalArgumentException unfit) {
      throw new IllegalArgumentException(
          "%s. %s goes on as before.".formatted(unfit.getMessage(), subject), unfit);
    }
    LOG.info("{} has reloaded its configuration", subject);
    return report();
  }
}
