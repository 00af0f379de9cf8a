package dev.ringway.edge;

import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Pages;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Gives a request to the route with the most exact host, and among those the longest path. */
final class Routes implements Handler {
  private record Entry(Route route, Handler handler) {}

  private final Entry[] entries;

  Routes(List<Route> routes, Function<Route, Handler> handlers) {
    entries =
        routes.stream()
            .sorted(
                Comparator.comparingInt(Routes::exactness)
                    .thenComparingInt(route -> route.path().length())
                    .reversed())
            .map(route -> new Entry(route, handlers.apply(route)))
            .toArray(Entry[]::new);
  }

  private static int exactness(Route route) {
    String host = route.host();
    return host == null ? 0 : host.startsWith("*") ? host.length() : Integer.MAX_VALUE;
  }

  /** Asks the next handler for only what follows the route's path, if the route says so. */
  static Handler stripping(Route route, Handler next) {
    if (!route.stripsPath()) {
      return next;
    }
    return (request, response) -> {
      String rest = request.target().substring(route.path().length());
      next.handle(
          request.to(request.authority(), rest.startsWith("/") ? rest : "/" + rest), response);
    };
  }

  @Override
  public void handle(Request request, ResponseSink response) {
    for (Entry entry : entries) {
      if (hasHost(entry.route(), request) && hasPath(entry.route().path(), request.target())) {
        entry.handler().handle(request, response);
        return;
      }
    }
    Pages.send(response, HttpResponseStatus.NOT_FOUND, "no route has this host and path");
  }

  private static boolean hasHost(Route route, Request request) {
    String wanted = route.host();
    if (wanted == null) {
      return true;
    }
    String host = request.host();
    int domain = wanted.length() - 1;
    return wanted.startsWith("*")
        ? host.regionMatches(host.length() - domain, wanted, 1, domain)
        : host.equals(wanted);
  }

  private static boolean hasPath(String path, String target) {
    return path.isEmpty()
        || (target.startsWith(path)
            && (target.length() == path.length()
                || "/?".indexOf(target.charAt(path.length())) >= 0));
  }
}
