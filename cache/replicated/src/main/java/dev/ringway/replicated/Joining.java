package dev.ringway.replicated;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Holds a new member back until it has the others' entries. JGroups founds a cluster of one
 * whenever nobody answers in time, so each listed member outside the view is asked directly: it is
 * down or paused, or it refuses us, or the views must still merge.
 */
final class Joining {
  private static final Duration LIMIT = Duration.ofMinutes(2);

  private Joining() {}

  static void await(Replica replica, Settings settings, TlsSockets sockets)
      throws InterruptedException {
    long start = System.nanoTime();
    List<String> members = replica.members();
    while (members.isEmpty() || isAnyoneElseUp(members, settings, sockets)) {
      if (System.nanoTime() - start > LIMIT.toNanos()) {
        throw new ReplicationException(
            ("cannot join: other members run, but their entries have not arrived within %d s;"
                    + " check that they are not frozen, that they can reach %s, and that each is listed as it listens")
                .formatted(LIMIT.toSeconds(), Addresses.text(settings.address())),
            null);
      }
      replica.awaitOtherThan(members, settings.discovery().toNanos());
      members = replica.members();
    }
  }

  private static boolean isAnyoneElseUp(
      List<String> members, Settings settings, TlsSockets sockets) {
    List<String> mismatches = new ArrayList<>();
    for (InetSocketAddress peer : settings.members()) {
      if (!members.contains(Addresses.text(peer))) {
        Socket probe = new TlsSocket(sockets);
        try (probe) {
          probe.connect(peer, Math.toIntExact(settings.discovery().toMillis()));
          return true;
        } catch (SocketTimeoutException silence) {
          // A process that is paused still has its port, and may have the only copy of the entries.
          if (probe.isConnected() && members.size() == 1) {
            return true;
          }
        } catch (IOException failure) {
          TlsSockets.mismatch(peer, failure).ifPresent(mismatches::add);
        }
      }
    }
    if (members.size() == 1 && !mismatches.isEmpty()) {
      throw new ReplicationException("cannot join: " + mismatches.get(0), null);
    }
    return false;
  }
}
