package dev.ringway.testkit;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Loopback ports. They lie below the range from which the kernel picks for outgoing connections, so
 * that none of those can take a port before its server starts, or while it restarts.
 */
public final class Ports {
  private static final int FIRST = 12_000;
  private static final int COUNT = 20_000;

  /** Starts anywhere, so that builds which run side by side seldom meet. */
  private static final AtomicInteger next =
      new AtomicInteger(ThreadLocalRandom.current().nextInt(COUNT));

  private Ports() {}

  /** Returns a port on which nothing listens, and a different one each time. */
  public static int free() {
    for (int tried = 0; tried < COUNT; tried++) {
      int port = FIRST + next.getAndIncrement() % COUNT;
      if (canBind(port)) {
        return port;
      }
    }
    throw new IllegalStateException("no free port from " + FIRST + " to " + (FIRST + COUNT));
  }

  /** Returns whether a server accepts connections on the port. */
  public static boolean isListening(int port) {
    try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return probe.isConnected();
    } catch (IOException refused) {
      return false;
    }
  }

  private static boolean canBind(int port) {
    try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return probe.isBound();
    } catch (IOException taken) {
      return false;
    }
  }
}
