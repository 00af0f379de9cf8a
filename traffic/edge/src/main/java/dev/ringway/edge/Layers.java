package dev.ringway.edge;

import dev.ringway.edge.cache.CachePolicy;
import dev.ringway.edge.cache.HttpCache;
import dev.ringway.edge.http.Handler;
import dev.ringway.edge.proxy.Group;
import dev.ringway.edge.proxy.Proxies;
import dev.ringway.edge.queue.QueueSettings;
import dev.ringway.edge.queue.QueueingHandler;
import dev.ringway.edge.queue.RequestQueue;
import dev.ringway.edge.wire.Kinship;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Stacks the handlers of one configuration.
 *
 * <pre>
 * guard - routes - cache - parents, or else - strip the path - balancer | files | object store
 *                \ redirect | queue
 * guard - allowed destinations - cache - that server
 * </pre>
 */
record Layers(
    Proxies proxies,
    HttpCache cache,
    Map<String, Group> groups,
    @Nullable Kinship kinship,
    Map<QueueSettings, RequestQueue> queues) {
  Handler forRoutes(List<Route> routes) {
    return proxies.forwarding().guard(new Routes(routes, this::forRoute));
  }

  Handler forForwardProxy(EdgeSettings.Forward forward) {
    CachePolicy policy = forward.cache();
    Handler proxy =
        proxies.forward(
            forward.allowed(),
            forward.tls(),
            direct -> policy == null ? direct : cache.overOutbound(direct, policy));
    return proxies.forwarding().guard(proxy);
  }

  private Handler forRoute(Route route) {
    if (route.to() instanceof Route.Redirect redirect) {
      return Routes.stripping(route, Proxies.redirecting(group(redirect.group())));
    }
    if (route.to() instanceof Route.Queue queue) {
      RequestQueue opened = Objects.requireNonNull(queues.get(queue.settings()));
      return new QueueingHandler(route.path(), queue.settings(), opened);
    }
    Handler origin = originOf(route);
    return route.cache() == null ? origin : cache.over(origin, route.cache());
  }

  private Handler originOf(Route route) {
    if (route.to() instanceof Route.Directory directory) {
      return Routes.asFolder(route, directory.files());
    } else if (route.to() instanceof Route.Parents) {
      return parents();
    }
    Group group = group(Objects.requireNonNull(route.group()));
    Handler own = proxies.balancing(group);
    if (route.to() instanceof Route.Bucket bucket) {
      String authority = group.backends().get(0).target().origin().authority();
      own = Routes.asFolder(route, bucket.over(own, authority));
    } else {
      own = Routes.stripping(route, own);
    }
    boolean asksParents = route.cache() != null && groups.containsKey(EdgeSettings.PARENTS);
    return asksParents ? Proxies.fallingBack(parents(), own) : own;
  }

  private Handler parents() {
    return proxies.climbing(group(EdgeSettings.PARENTS), kinship);
  }

  private Group group(String name) {
    return Objects.requireNonNull(groups.get(name));
  }
}
