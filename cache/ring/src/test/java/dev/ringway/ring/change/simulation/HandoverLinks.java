package dev.ringway.ring.change.simulation;

import dev.ringway.ring.change.Lease;
import dev.ringway.ring.change.Party;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** The leader's connections to the servers, used only while it may act. */
final class HandoverLinks {
  private static final class Link {
    final Connection connection;
    List<Runnable> afterGreeting = new ArrayList<>();

    Link(Connection connection) {
      this.connection = connection;
    }
  }

  private final Host host;
  private final Party party;
  private final Predicate<Lease> mayAct;
  private final Map<String, Link> links = new TreeMap<>();
  private long newestEpoch;
  private int opened;

  HandoverLinks(Host host, Party party, Predicate<Lease> mayAct) {
    this.host = host;
    this.party = party;
    this.mayAct = mayAct;
  }

  /** Hands on the server's answer, or else runs {@code failure}. */
  <T> void call(
      Lease lease,
      String address,
      Function<NodeModel, T> request,
      Consumer<T> then,
      Runnable failure) {
    if (!mayAct.test(lease) || !party.lease().view().uses(address)) {
      failure.run();
      return;
    }
    NodeModel node = host.world.nodes.get(address);
    Link link = linkTo(address, node, lease);
    Consumer<Reply<T>> onReply =
        reply -> {
          if (reply.ok() && mayAct.test(lease)) {
            then.accept(reply.value());
          } else {
            failure.run();
          }
        };
    Runnable send =
        () -> {
          if (mayAct.test(lease)) {
            link.connection.call(() -> request.apply(node), onReply);
          } else {
            failure.run();
          }
        };
    if (link.afterGreeting == null) {
      send.run();
    } else {
      link.afterGreeting.add(send);
    }
  }

  void abandonUnused() {
    for (String address : List.copyOf(links.keySet())) {
      if (!party.lease().view().uses(address)) {
        links.remove(address).connection.close();
      }
    }
  }

  private Link linkTo(String address, NodeModel node, Lease lease) {
    Link old = links.get(address);
    if (old != null && !old.connection.isClosed()) {
      return old;
    }
    Link link = new Link(new Connection(host, node.host));
    links.put(address, link);
    long rank = rankAfter(lease);
    link.connection.call(
        () -> {
          if (host.world.bug != Bug.SUCCESSOR_LEAVES_OLD_CONNECTIONS) {
            node.host.endConnections(other -> other.handoverRank < rank);
          }
          link.connection.handoverRank = rank;
          return rank;
        },
        reply -> {
          List<Runnable> queued = link.afterGreeting;
          link.afterGreeting = null;
          queued.forEach(Runnable::run);
        });
    return link;
  }

  /** Ranks above this leader's earlier connections and its predecessors', below its successors'. */
  private long rankAfter(Lease lease) {
    newestEpoch = Math.max(newestEpoch, lease.view().state().epoch());
    return newestEpoch << 32 | ++opened;
  }
}
