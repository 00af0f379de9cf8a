package dev.ringway.testkit;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Loopback ports. They lie below the range from which the kernel picks for outgoing connections, so
 * that none of those can take a port before its server starts, or while it restarts.
 *
 * <p>Nor can a test in another JVM: each claims a block of ports by listening on the first of them.
 */
public final class Ports {
  private static final int FIRST = 12_000;
  private static final int BLOCKS = 200;
  private static final int BLOCK_SIZE = 100;

  /** Kept open until this JVM ends. */
  private static final List<ServerSocket> claims = new ArrayList<>();

  private static int next = FIRST;

  private Ports() {}

  /** Returns a port on which nothing listens, and a different one each time. */
  public static synchronized int free() {
    while (true) {
      if (next % BLOCK_SIZE == 0) {
        next = claimBlock() + 1;
      }
      int port = next++;
      if (canBind(port)) {
        return port;
      }
    }
  }

  /** Returns whether a server accepts connections on the port. */
  public static boolean isListening(int port) {
    try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return probe.isConnected();
    } catch (IOException refused) {
      return false;
    }
  }

  private static int claimBlock() {
    int start = ThreadLocalRandom.current().nextInt(BLOCKS);
    for (int tried = 0; tried < BLOCKS; tried++) {
      int first = FIRST + (start + tried) % BLOCKS * BLOCK_SIZE;
      try {
        claims.add(new ServerSocket(first, 1, InetAddress.getLoopbackAddress()));
        return first;
      } catch (IOException claimed) {
        // The next one may be free.
      }
    }
    throw new IllegalStateException(
        "no free port from " + FIRST + " to " + (FIRST + BLOCKS * BLOCK_SIZE));
  }

  private static boolean canBind(int port) {
    try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return probe.isBound();
    } catch (IOException taken) {
      return false;
    }
  }
}
