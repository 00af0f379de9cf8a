package dev.ringway.app.admin;

import dev.ringway.transport.Address;
import java.io.IOException;
import java.util.List;

/** Admin ports on loopback, with no token. */
public final class AdminPorts {
  private AdminPorts() {}

  public static AdminSettings settings(int port) {
    return new AdminSettings(Address.loopback(port), true, List.of(), null, null);
  }

  public static AdminServer serve(int port, List<RingApi> pools) throws IOException {
    return serve(port, pools, List.of());
  }

  public static AdminServer serve(int port, List<RingApi> pools, List<BalancerApi> balancers)
      throws IOException {
    Routes routes = new Routes();
    new Rings(pools).addTo(routes);
    new Balancers(balancers).addTo(routes);
    return new AdminServer(settings(port), routes);
  }
}
