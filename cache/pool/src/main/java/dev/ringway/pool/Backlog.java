package dev.ringway.pool;

import dev.ringway.protocol.Reply;
import dev.ringway.ring.change.Drain;
import dev.ringway.ring.change.View;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A lane's unanswered requests of earlier epochs, which a request on their keys must not pass. */
final class Backlog {
  /** The requests that one link took under one view. */
  private final class Debt implements ReplyListener {
    final Routes routes;
    final ServerLink link;
    final boolean closesLink;

    Debt(Routes routes, ServerLink link, boolean closesLink) {
      this.routes = routes;
      this.link = link;
      this.closesLink = closesLink;
    }

    @Override
    public void replied(Reply reply) {
      settle();
    }

    @Override
    public void failed(String reason) {
      settle();
    }

    @Override
    public ReplyListener timedOut(String reason) {
      changed.run();
      return this;
    }

    void settle() {
      debts.computeIfPresent(
          routes, (same, owed) -> owed.remove(link) && owed.isEmpty() ? null : owed);
      if (closesLink) {
        link.close();
      }
      changed.run();
    }
  }

  private final Map<Routes, Set<Destination>> debts = new LinkedHashMap<>();
  private final Runnable changed;

  Backlog(Runnable changed) {
    this.changed = changed;
  }

  /** Moves each link on to the next epoch, or closes it if nobody need wait for it. */
  void leave(Routes left, Routes next) {
    // A link that the next epoch has replaced may still be owed replies from a server now unused.
    for (Routes earlier : List.copyOf(debts.keySet())) {
      closeUnused(earlier, next);
    }
    closeUnused(left, next);
    left.links()
        .forEach(
            (name, link) -> {
              if (next.links().containsKey(name)) {
                Debt debt = new Debt(left, link, /* closesLink= */ next.links().get(name) != link);
                if (link.enter(next.lease(), debt)) {
                  debts.computeIfAbsent(left, routes -> new HashSet<>()).add(link);
                } else if (debt.closesLink) {
                  link.close();
                }
              }
            });
  }

  private static void closeUnused(Routes routes, Routes next) {
    routes
        .links()
        .forEach(
            (name, link) -> {
              if (!next.links().containsKey(name)) {
                link.close();
              }
            });
  }

  boolean isEmpty() {
    return debts.isEmpty();
  }

  /** Returns the epoch of the oldest unanswered request, or else the one given. */
  long oldestEpoch(long newest) {
    return isEmpty() ? newest : debts.keySet().iterator().next().lease().view().state().epoch();
  }

  /** Returns the link that must answer before the key is sent again, or null. */
  @Nullable Destination blockerOf(View newest, byte[] key, int offset, int length) {
    for (Map.Entry<Routes, Set<Destination>> owed : debts.entrySet()) {
      Routes routes = owed.getKey();
      int route = new Drain(routes.lease().view(), newest).blockerOf(key, offset, length);
      Destination link = routes.slots()[Routes.FIRST_SERVER + route];
      if (owed.getValue().contains(link)) {
        return link;
      }
    }
    return null;
  }

  boolean waitsForSilentServer() {
    return debts.values().stream().flatMap(Set::stream).anyMatch(Destination::isSilent);
  }

  void close() {
    List.copyOf(debts.keySet())
        .forEach(routes -> routes.links().values().forEach(ServerLink::close));
  }
}
