package dev.ringway.edge;

import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Pages;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives a request to the route with the most exact host, and among those the longest path. */
final class Routes implements Handler {
  private record Entry(Route route, Handler handler) {}

  private static final Pattern ESCAPE = Pattern.compile("%([2-7]\\p{XDigit})");

  private final Entry[] entries;
  private final boolean hasPaths;

  Routes(List<Route> routes, Function<Route, Handler> handlers) {
    hasPaths = routes.stream().anyMatch(route -> !route.path().isEmpty());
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

  /** Like {@link #stripping}, for files: an index page's links need the slash after the path. */
  static Handler asFolder(Route route, Handler files) {
    Handler inside = stripping(route, files);
    return (request, response) -> {
      if (route.stripsPath() && request.path().equals(route.path())) {
        Pages.redirectToFolder(response, request);
      } else {
        inside.handle(request, response);
      }
    };
  }

  @Override
  public void handle(Request request, ResponseSink response) {
    Entry entry = find(request, request.target());
    if (hasPaths
        && isOddlySpelled(request.target())
        && !Objects.equals(entry, find(request, plainly(request.path())))) {
      Pages.send(
          response,
          HttpResponseStatus.BAD_REQUEST,
          "the path's route depends on how it is read; spell it plainly");
    } else if (entry == null) {
      Pages.send(response, HttpResponseStatus.NOT_FOUND, "no route has this host and path");
    } else {
      entry.handler().handle(request, response);
    }
  }

  private @Nullable Entry find(Request request, String target) {
    for (Entry entry : entries) {
      if (hasHost(entry.route(), request) && hasPath(entry.route().path(), target)) {
        return entry;
      }
    }
    return null;
  }

  private static boolean isOddlySpelled(String target) {
    return target.indexOf('%') >= 0
        || target.indexOf(';') >= 0
        || target.indexOf('\\') >= 0
        || target.contains("//");
  }

  /** The path as a lenient backend reads it. */
  private static String plainly(String path) {
    String decoded = ESCAPE.matcher(path).replaceAll(Routes::decodeIfPlain);
    return decoded.replace('\\', '/').replaceAll(";[^/]*", "").replaceAll("/+", "/");
  }

  private static String decodeIfPlain(MatchResult escape) {
    char meant = (char) Integer.parseInt(escape.group(1), 16);
    boolean isPlain = Character.isLetterOrDigit(meant) || "-._~/\\;".indexOf(meant) >= 0;
    return Matcher.quoteReplacement(isPlain ? String.valueOf(meant) : escape.group());
  }

  private static boolean hasHost(Route route, Request request) {
    String wanted = route.host();
    if (wanted == null) {
      return true;
    }
    String named = request.host();
    String host = named.endsWith(".") ? named.substring(0, named.length() - 1) : named;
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
