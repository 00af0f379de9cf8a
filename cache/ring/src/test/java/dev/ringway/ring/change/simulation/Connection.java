package dev.ringway.ring.change.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A TCP connection. Closing it fails the callers, and does not stop what they have sent. */
final class Connection {
  static final long UNNAMED = Long.MAX_VALUE;

  /** The name that a party has given it at the server. */
  long announcedEpoch = UNNAMED;

  /** The name that a handover has given it at the server; later ones rank higher. */
  long handoverRank = UNNAMED;

  private final Host client;
  private final Host server;
  private final Wire up;
  private final Wire down;
  private final List<Runnable> failures = new ArrayList<>();
  private boolean accepted;
  private boolean endedAtServer;
  private boolean closed;

  Connection(Host client, Host server) {
    this.client = client;
    this.server = server;
    up = new Wire(client, server);
    down = new Wire(server, client);
  }

  boolean announce(long epoch) {
    announcedEpoch = epoch;
    return true;
  }

  <T> void call(Supplier<T> atServer, Consumer<Reply<T>> caller) {
    callSlow(answer -> answer.accept(Reply.of(atServer.get())), caller);
  }

  /** Makes a call that the server answers when it likes. */
  <T> void callSlow(Consumer<Consumer<Reply<T>>> atServer, Consumer<Reply<T>> caller) {
    if (closed) {
      caller.accept(Reply.failed());
      return;
    }
    Runnable failure = () -> caller.accept(Reply.failed());
    failures.add(failure);
    Consumer<Reply<T>> answer =
        reply ->
            toClient(
                () -> {
                  if (failures.remove(failure)) {
                    caller.accept(reply);
                  }
                });
    up.send(
        () -> {
          if (reachesServer()) {
            atServer.accept(answer);
          }
        });
  }

  void tell(Runnable atServer) {
    up.send(
        () -> {
          if (reachesServer()) {
            atServer.run();
          }
        });
  }

  void toClient(Runnable action) {
    down.send(
        () -> {
          if (!client.isDead()) {
            action.run();
          }
        });
  }

  private boolean reachesServer() {
    if (!endedAtServer && server.isDead()) {
      endAtServer();
    } else if (!endedAtServer && !accepted) {
      accepted = true;
      server.accept(this);
    }
    return !endedAtServer;
  }

  void endAtServer() {
    endedAtServer = true;
    toClient(this::close);
  }

  void stall(long duration) {
    up.stall(duration);
  }

  /** Breaks the connection for the client alone, as a firewall can. */
  void reset() {
    client.after(0, this::close);
  }

  void close() {
    closed = true;
    while (!failures.isEmpty()) {
      failures.remove(0).run();
    }
  }

  boolean isClosed() {
    return closed;
  }
}
