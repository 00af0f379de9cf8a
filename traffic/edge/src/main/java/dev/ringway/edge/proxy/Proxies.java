package dev.ringway.edge.proxy;

import dev.ringway.balance.Backend;
import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.ForwardingSink;
import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Pages;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.wire.Kinship;
import dev.ringway.edge.wire.Watch;
import dev.ringway.transport.ClientTls;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The handlers that reach other servers. Those of one edge share its connections. */
public final class Proxies {
  private final Forwarding forwarding = new Forwarding();
  private final List<Pool> pools;

  /** There is one watch for each loop. */
  public Proxies(List<Watch> watches) {
    pools = watches.stream().map(Pool::new).toList();
  }

  public Forwarding forwarding() {
    return forwarding;
  }

  /** Starts the group's health checks. */
  public Group group(String name, GroupSettings settings) {
    return new Group(name, settings, pools.get(pools.size() - 1));
  }

  public Handler balancing(Group group) {
    return (request, response) ->
        new Balancer(group, poolOf(request), request, forwarding.inbound(request), response)
            .start();
  }

  /** The same for parent edges, whose error statuses are the origin's and not their own. */
  public Handler climbing(Group parents, @Nullable Kinship kinship) {
    return (request, response) -> {
      HttpHeaders headers = forwarding.inbound(request);
      if (kinship != null) {
        kinship.show(headers);
      }
      new Balancer(parents, poolOf(request), request, headers, response).excusingStatuses().start();
    };
  }

  /** A handler for each backend of the group, by its authority, that sends to it alone. */
  public Map<String, Handler> toEach(Group group) {
    Map<String, Handler> handlers = new HashMap<>();
    for (Backend<Server> backend : group.backends()) {
      Server server = backend.target();
      Timeouts patient =
          new Timeouts(
              group.settings().timeouts().connect(),
              Timeouts.DEFAULT.response(),
              Timeouts.DEFAULT.stream());
      handlers.put(
          server.origin.authority(),
          (request, response) ->
              new Call(poolOf(request), server.upstream, patient, request, response).start());
    }
    return handlers;
  }

  /** Sends the client itself to the chosen backend. */
  public static Handler redirecting(Group group) {
    return (request, response) -> {
      Backend<Server> backend = group.choose(request, new ArrayList<>());
      if (backend == null) {
        response.abort(Failure.Kind.NO_BACKEND.because("all drain"));
        return;
      }
      backend.target().tally.requests.increment();
      String path = request.target().startsWith("/") ? request.target() : "/";
      HttpHeaders headers =
          new DefaultHttpHeaders().set(HttpHeaderNames.LOCATION, backend.target().origin + path);
      String cookie = group.settings().stickyCookie();
      if (cookie != null) {
        Sticky.pin(request, HttpResponseStatus.TEMPORARY_REDIRECT, headers, cookie, backend.id());
      }
      Pages.send(response, HttpResponseStatus.TEMPORARY_REDIRECT, headers, "ask the backend");
    };
  }

  /** Gives the second what the first could send to nobody. */
  public static Handler fallingBack(Handler first, Handler second) {
    return (request, response) ->
        first.handle(
            request,
            new ForwardingSink(response) {
              @Override
              public void abort(Failure failure) {
                Failure.Kind kind = failure.kind();
                if (kind == Failure.Kind.NEVER_SENT || kind == Failure.Kind.NO_BACKEND) {
                  second.handle(request, next);
                } else {
                  next.abort(failure);
                }
              }
            });
  }

  /**
   * Goes to whichever server a request names, if that is allowed.
   *
   * @param cache stands behind the check, and before all but tunnels
   */
  public Handler forward(Destinations allowed, ClientTls tls, UnaryOperator<Handler> cache) {
    Handler direct =
        (request, response) -> {
          ServerUrl origin = ServerUrl.parse(request.scheme() + "://" + request.authority());
          Upstream upstream = new Upstream(origin.address(), origin.secure() ? tls : null);
          Request sent = request.with(request.authority(), forwarding.outbound(request));
          new Call(poolOf(request), upstream, Timeouts.DEFAULT, sent, Forwarding.signing(response))
              .start();
        };
    Handler cached = cache.apply(direct);
    return (request, response) -> {
      ServerUrl origin = originOf(request);
      if (origin == null || !allowed.allows(origin.address())) {
        Pages.send(
            response,
            HttpResponseStatus.FORBIDDEN,
            request.authority() + " is not among this proxy's destinations");
      } else {
        (request.method().equals(HttpMethod.CONNECT) ? direct : cached).handle(request, response);
      }
    };
  }

  private static @Nullable ServerUrl originOf(Request request) {
    try {
      return ServerUrl.parse(request.scheme() + "://" + request.authority());
    } catch (IllegalArgumentException noSuchServer) {
      return null;
    }
  }

  private Pool poolOf(Request request) {
    return pools.get(request.loop().index());
  }
}
