package dev.ringway.transport;

import io.netty.channel.ChannelHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntSupplier;

/**
 * A real {@link Loop} on the caller's thread, whose time passes only on request. It has no driver,
 * so nothing on it can dial or look a name up.
 */
public final class EmbeddedLoop {
  private final EmbeddedChannel tasks = new EmbeddedChannel();
  private final List<EmbeddedSocket> sockets = new ArrayList<>();
  private final Loop loop =
      new Loop(
          0,
          tasks.eventLoop(),
          new Pacer(null),
          null,
          BufferBudget.forThisJvm(),
          tasks.eventLoop(),
          null);

  public EmbeddedLoop() {
    tasks.freezeTime();
  }

  public Loop loop() {
    return loop;
  }

  /** Accepts a client. */
  public EmbeddedSocket accept(Function<Connection, Session> sessions) {
    EmbeddedSocket socket = open(new ConnectionHandler(loop, Connection.Peer.CLIENT, sessions));
    socket.pipeline().fireChannelActive();
    return socket;
  }

  public EmbeddedSocket open(ChannelHandler handler) {
    EmbeddedSocket socket = new EmbeddedSocket();
    sockets.add(socket);
    socket.pipeline().addLast(handler);
    return socket;
  }

  public void send(EmbeddedSocket socket, String bytes, IntSupplier pieces) {
    for (int from = 0, to; from < bytes.length(); from = to) {
      to = from + Math.min(pieces.getAsInt(), bytes.length() - from);
      socket.arrive(bytes.substring(from, to));
      runTasks();
    }
  }

  public void endInput(EmbeddedSocket socket) {
    socket.endInput();
    runTasks();
  }

  /** Returns whether a timer is still set. */
  public boolean pass(Duration time) {
    tasks.advanceTimeBy(time.toNanos(), TimeUnit.NANOSECONDS);
    runTasks();
    return tasks.runScheduledPendingTasks() >= 0;
  }

  /** Closes every socket, and lets every timer run out. */
  public void reset() {
    for (int i = 0; i < sockets.size(); i++) {
      sockets.get(i).close().syncUninterruptibly();
      runTasks();
    }
    pass(Duration.ofMinutes(1));
    sockets.forEach(EmbeddedSocket::releaseOutbound);
    sockets.clear();
  }

  private void runTasks() {
    do {
      tasks.runPendingTasks();
      List.copyOf(sockets).forEach(EmbeddedSocket::runPendingTasks);
    } while (tasks.hasPendingTasks());
  }
}
