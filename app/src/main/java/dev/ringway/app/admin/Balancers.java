package dev.ringway.app.admin;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import dev.ringway.app.admin.BalancerOrder.Action;
import java.util.List;

/** The balancers of a process, and the paths that show and steer them. */
public final class Balancers {
  /** The commands that run them, which are also their paths. */
  private static final List<String> NAMES = List.of("edge", "dns", "l4");

  private final List<BalancerApi> running;
  private final Turns orders = new Turns();

  public Balancers(List<BalancerApi> running) {
    this.running = List.copyOf(running);
  }

  public void addTo(Routes routes) {
    for (String name : NAMES) {
      routes.get("/" + name, Access.FIGURES, request -> named(name).report());
      routes.postUnder(
          "/" + name + "/",
          Action.class,
          (action, request) -> carryOut(named(name), action, request.json(BalancerOrder.class)));
    }
  }

  public List<BalancerApi> all() {
    return running;
  }

  public List<String> names() {
    return running.stream().map(BalancerApi::name).toList();
  }

  private BalancerApi named(String name) {
    String problem = "this process runs no %s; give the admin port of one that does as --admin";
    return running.stream()
        .filter(api -> api.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new Rejection(HTTP_NOT_FOUND, problem.formatted(name)));
  }

  private Object carryOut(BalancerApi api, Action action, BalancerOrder order) {
    // Purges are quick, and come in bursts.
    return action == Action.PURGE
        ? api.carryOut(action, order)
        : orders.take(() -> api.carryOut(action, order));
  }
}
