package dev.ringway.app.admin;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;

import dev.ringway.app.input.Spelling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The paths of an admin port. A handler returns a {@link Content} or an object to send as JSON, and
 * may block. It refuses a request with a {@link Rejection} or an {@link IllegalArgumentException}.
 */
public final class Routes {
  interface Handler {
    Object answer(Request request) throws IOException;
  }

  record Route(String path, String method, Access access, Handler handler) {}

  private final Map<String, Route> exact = new LinkedHashMap<>();
  private final List<Route> prefixed = new ArrayList<>();
  private Route fallback = new Route("", "", Access.FIGURES, this::refuseUnknown);

  public void get(String path, Access access, Function<Request, Object> handler) {
    exact.put(path, new Route(path, "GET", access, handler::apply));
  }

  /** Serves every path that begins with the prefix. */
  public void getUnder(String prefix, Access access, Function<Request, Object> handler) {
    prefixed.add(new Route(prefix, "GET", access, handler::apply));
  }

  /** Takes orders at every path that begins with the prefix and ends in an action's name. */
  <A extends Enum<A>> void postUnder(String prefix, Class<A> actions, OrderHandler<A> handler) {
    prefixed.add(
        new Route(
            prefix,
            "POST",
            Access.PRIVATE,
            request -> handler.carryOut(request.action(actions), request)));
  }

  interface OrderHandler<A> {
    Object carryOut(A action, Request request) throws IOException;
  }

  /** Answers the paths that it lacks with 503, as a process does while it starts or stops. */
  public void putOffTheRest(String causeAndFix) {
    Handler refusal =
        request -> {
          throw new Rejection(HTTP_UNAVAILABLE, causeAndFix);
        };
    fallback = new Route("", "", Access.FIGURES, refusal);
  }

  /** A route without a method takes any. */
  Route find(String path) {
    Route route = exact.get(path);
    return route != null
        ? route
        : prefixed.stream().filter(it -> path.startsWith(it.path())).findFirst().orElse(fallback);
  }

  private Object refuseUnknown(Request request) {
    throw new Rejection(
        HTTP_NOT_FOUND,
        "there is no such path; " + Spelling.suggest(request.rest(), exact.keySet()));
  }
}
