package dev.ringway.ring.change.simulation;

import dev.ringway.ring.change.Drain;
import dev.ringway.ring.change.Lease;
import dev.ringway.ring.change.View;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The shell that routes a party's requests, drains an epoch, and acknowledges the next. */
final class PoolModel {
  private record Waiting(Command command, long deadline, Consumer<Reply<Long>> caller) {}

  private record Flight(Lease lease, int route, Connection connection) {}

  private final Host host;
  private final World world;
  private final Membership membership;
  private final Map<String, Connection> links = new TreeMap<>();
  private final Set<Connection> ungreeted = new HashSet<>();
  private final List<Waiting> waiting = new ArrayList<>();
  private final List<Flight> unanswered = new ArrayList<>();

  PoolModel(Host host, Membership membership) {
    this.host = host;
    this.membership = membership;
    world = host.world;
  }

  /** The caller keeps its own deadline, which fails no connection. */
  void submit(Command command, long deadline, Consumer<Reply<Long>> caller) {
    waiting.add(new Waiting(command, deadline, caller));
    proceed();
  }

  void switchEpoch() {
    long epoch = membership.state().epoch();
    links.forEach(
        (target, link) -> {
          if (world.nodes.containsKey(target)) {
            link.tell(() -> link.announce(epoch));
          }
        });
    for (Flight flight : List.copyOf(unanswered)) {
      if (!drainOf(flight).waitsFor(flight.route())) {
        flight.connection().close();
      }
    }
    proceed();
  }

  private void proceed() {
    Lease lease = membership.party.lease();
    if (unanswered.stream().allMatch(flight -> flight.lease() == lease)) {
      membership.acknowledged = lease.view().state().epoch();
    }
    Set<String> held = new HashSet<>();
    for (Waiting request : List.copyOf(waiting)) {
      if (!held.contains(request.command().key()) && trySend(request, lease)) {
        waiting.remove(request);
      } else {
        held.add(request.command().key());
      }
    }
  }

  /** Returns false if the request has to wait. */
  private boolean trySend(Waiting request, Lease lease) {
    View view = lease.view();
    byte[] key = request.command().keyBytes();
    int route = rehashed(view, view.routeOf(key, 0, key.length));
    if (route == View.NOBODY || !lease.holdsAt(host.nanos()) || world.now() > request.deadline()) {
      request.caller().accept(Reply.failed());
      return true;
    }
    String target = route == View.HANDOVER ? view.state().leader() : view.addressOf(route);
    Connection link = linkTo(target);
    if (ungreeted.contains(link) || isBlocked(key, lease)) {
      return false;
    }
    Flight flight = new Flight(lease, route, link);
    unanswered.add(flight);
    Consumer<Reply<Long>> onReply = reply -> land(flight, request, reply);
    if (route == View.HANDOVER) {
      HandoverModel handover = world.routers.get(target).leader.handover;
      link.callSlow(answer -> handover.submit(request.command(), answer), onReply);
    } else {
      link.call(() -> request.command().runOn(world.nodes.get(target).data), onReply);
    }
    return true;
  }

  private void land(Flight flight, Waiting request, Reply<Long> reply) {
    unanswered.remove(flight);
    Lease lease =
        world.bug == Bug.REPLY_CHECKED_AGAINST_NEWEST_LEASE
            ? membership.party.lease()
            : flight.lease();
    request.caller().accept(lease.holdsAt(host.nanos()) ? reply : Reply.failed());
    if (reply.ok()) {
      proceed();
    } else {
      host.after(1, this::proceed);
    }
  }

  private boolean isBlocked(byte[] key, Lease lease) {
    for (Flight flight : unanswered) {
      if (flight.lease() != lease
          && drainOf(flight).blockerOf(key, 0, key.length) == flight.route()) {
        return world.bug != Bug.PARTY_DOES_NOT_DRAIN;
      }
    }
    return false;
  }

  private Drain drainOf(Flight flight) {
    return new Drain(flight.lease().view(), membership.party.lease().view());
  }

  private Connection linkTo(String target) {
    Connection old = links.get(target);
    if (old != null && !old.isClosed()) {
      return old;
    }
    NodeModel node = world.nodes.get(target);
    Connection link =
        new Connection(host, node == null ? world.routers.get(target).host : node.host);
    links.put(target, link);
    if (node != null) {
      long epoch = membership.state().epoch();
      ungreeted.add(link);
      link.call(
          () -> link.announce(epoch),
          reply -> {
            ungreeted.remove(link);
            host.after(reply.ok() ? 0 : 20, this::proceed);
          });
    }
    return link;
  }

  private int rehashed(View view, int route) {
    boolean skips =
        world.bug == Bug.PARTY_REHASHES
            && route >= 0
            && world.nodes.get(view.addressOf(route)).host.deafTo(host) > 0;
    return skips ? (route + 1) % view.servers().size() : route;
  }
}
