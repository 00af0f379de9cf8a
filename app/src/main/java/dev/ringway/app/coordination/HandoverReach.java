package dev.ringway.app.coordination;

import dev.ringway.app.input.Origin;
import dev.ringway.cluster.Coordinator;
import dev.ringway.cluster.Whereabouts;
import dev.ringway.transport.Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Refuses at the start a handover that would prove unreachable in the middle of a change. */
record HandoverReach(Whereabouts here) {
  private static final Origin FLAG = new Origin("--handover");

  static HandoverReach of(Address.Tcp handover) {
    try {
      InetAddress host = InetAddress.getByName(handover.host());
      if (host.isAnyLocalAddress()) {
        throw FLAG.problem(
            "the other routers dial this address, so it cannot be %s; give one of this machine's own"
                .formatted(handover.host()));
      }
      return new HandoverReach(Whereabouts.here(host.isLoopbackAddress()));
    } catch (UnknownHostException e) {
      throw FLAG.problem(
          "the host %s is unknown; give one of this machine's addresses"
              .formatted(handover.host()));
    }
  }

  void requireMutual(String pool, Supplier<List<Whereabouts>> parties) {
    if (stranger(parties).isEmpty()) {
      return;
    }
    // It may be this router's own last run, in a container that had another name.
    LockSupport.parkNanos(Coordinator.SESSION_TIMEOUT.plusSeconds(1).toNanos());
    Whereabouts other = stranger(parties).orElse(null);
    if (other != null) {
      throw Origin.pool(pool)
          .problem(
              ("a router runs on %s, and %s has its handover on loopback, where the other cannot"
                      + " reach it; start every router with --handover and an address of its own"
                      + " machine")
                  .formatted(other.machine(), here.handoverIsLoopback() ? "this one" : "that one"));
    }
  }

  private Optional<Whereabouts> stranger(Supplier<List<Whereabouts>> parties) {
    return parties.get().stream().filter(other -> !here.canWorkWith(other)).findFirst();
  }
}
