package dev.ringway.system.change;

import dev.ringway.testkit.FaultProxy;
import dev.ringway.testkit.RealServer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * ZooKeeper, two routers and four servers, of which three found the ring. The first server stands
 * behind a proxy, which can stall a step, and never leaves the ring.
 */
final class Cluster implements AutoCloseable {
  private final ServerKind kind;
  private final Folder folder;
  private final Map<String, RealServer> processes = new LinkedHashMap<>();
  private final Map<String, RealServer> servers = new LinkedHashMap<>();
  private final List<Router> routers = new ArrayList<>();
  private final List<String> foundingSettings = new ArrayList<>();
  private FaultProxy proxy;

  Cluster(ServerKind kind) {
    this.kind = kind;
    this.folder = Folder.create(kind.name());
  }

  void start(List<String> poolSettings, List<String> routerFlags) {
    for (int i = 0; i < 4; i++) {
      RealServer server = kind.start();
      processes.put("server-" + server.port(), server);
      if (i == 0) {
        proxy = FaultProxy.to(server.port());
      }
      servers.put(i == 0 ? proxy.address() : server.address(), server);
    }
    processes.put("zookeeper", Jvms.zooKeeper(folder));
    foundingSettings.addAll(settings(poolSettings, List.copyOf(servers.keySet()).subList(0, 3)));
    List<String> flags = new ArrayList<>(List.of("--zookeeper", zooKeeper().address()));
    flags.addAll(routerFlags);
    routers.add(startRouter("router-1", flags));
    routers.add(startRouter("router-2", flags));
    awaitCalm();
  }

  /** Starts a router on the file that founded the ring, however the ring has changed since. */
  Router startRouter(String name, List<String> flags) {
    Router router = new Router(name, folder, kind, foundingSettings, flags);
    processes.put(name, router.process());
    router.awaitReady(0);
    return router;
  }

  List<String> settings(List<String> poolSettings, List<String> addresses) {
    List<String> settings = new ArrayList<>(kind.settings());
    settings.addAll(poolSettings);
    settings.add("servers: ['" + String.join("', '", addresses) + "']");
    return settings;
  }

  ServerKind kind() {
    return kind;
  }

  RealServer zooKeeper() {
    return processes.get("zookeeper");
  }

  FaultProxy proxy() {
    return proxy;
  }

  /** Returns every server, in the ring or not, by the address that routers know it by. */
  Map<String, RealServer> servers() {
    return servers;
  }

  List<Router> routers() {
    return routers;
  }

  Router leader() {
    return Patience.await("one leader")
        .until(
            () -> routers.stream().filter(router -> router.status().leadsHere()).toList(),
            leaders -> leaders.size() == 1)
        .get(0);
  }

  Router otherThan(Router router) {
    return routers.get(1 - routers.indexOf(router));
  }

  /** Returns the servers of the ring, of which the one behind the proxy comes first. */
  List<String> members() {
    Set<String> listed = routers.get(0).status().roles().keySet();
    return servers.keySet().stream().filter(listed::contains).toList();
  }

  String spare() {
    List<String> members = members();
    return servers.keySet().stream()
        .filter(each -> !members.contains(each))
        .findAny()
        .orElseThrow();
  }

  /** Waits until the routers agree on a ring with a leader, no change and no server out. */
  void awaitCalm() {
    Patience.await("a calm ring")
        .until(
            () -> routers.stream().map(Router::status).toList(),
            all -> RingStatus.agree(all) && all.stream().allMatch(RingStatus::isCalm));
  }

  Folder folder() {
    return folder;
  }

  /** Ends every process, and leaves its output in the folder. */
  @Override
  public void close() {
    processes.forEach((name, each) -> folder.write(name + ".log", List.of(each.output())));
    processes.values().forEach(RealServer::close);
    if (proxy != null) {
      proxy.close();
    }
  }
}
