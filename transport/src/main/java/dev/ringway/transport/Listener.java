package dev.ringway.transport;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;

/** Accepts connections on one address and deals them out to the loops in turn. */
public final class Listener implements AutoCloseable {
  private static final Duration DRAIN_ROUND = Duration.ofMillis(200);

  private final ListenSettings settings;
  private final EventLoops loops;
  private final BiFunction<Loop, Door, ChannelHandler> arrivals;
  private final ChannelGroup accepted;
  private final Door door;
  private final Channel socket;

  Listener(
      ListenSettings settings,
      EventLoops loops,
      Consumer<Driver.OptionSink> moreOptions,
      BiFunction<Loop, Door, ChannelHandler> arrivals) {
    this.settings = settings;
    this.loops = loops;
    this.arrivals = arrivals;
    accepted = new DefaultChannelGroup(loops.group().next(), /* stayClosed= */ true);
    door = new Door(settings, accepted);
    socket = bind(moreOptions);
  }

  /**
   * Starts listening. {@code sessions} is called on the loop of each new connection.
   *
   * @throws ListenException if the address cannot be had
   */
  public static Listener open(
      ListenSettings settings, EventLoops loops, Function<Connection, Session> sessions) {
    return new Listener(
        settings, loops, none -> {}, (loop, door) -> new Arrival(loop, door, sessions));
  }

  /** The address in use, with the real port if 0 was asked for. */
  public Address address() {
    return settings.address() instanceof Address.Tcp asked
            && socket.localAddress() instanceof InetSocketAddress bound
        ? new Address.Tcp(asked.host(), bound.getPort())
        : settings.address();
  }

  public int openConnections() {
    return accepted.size();
  }

  /** Gives up the address, and leaves the accepted connections open. */
  public void stopAccepting() {
    socket.close().awaitUninterruptibly();
  }

  /**
   * Stops accepting, and ends each {@link Connection} between two requests, after all its replies.
   * So a request that gets no reply has not run. Returns when all have closed, or at the limit.
   *
   * <p>For half of the time, a connection goes on until nothing that has arrived is unanswered and
   * its session is at rest. After that it takes no more requests.
   *
   * @return how many are still open
   */
  public static int drain(List<Listener> listeners, TimeLimit limit) {
    TimeLimit patience = TimeLimit.after(limit.left().dividedBy(2));
    listeners.forEach(Listener::stopAccepting);
    IntSupplier open = () -> listeners.stream().mapToInt(Listener::openConnections).sum();
    // Each round also reaches the connections that were on their way to a loop in the last one.
    do {
      listeners.forEach(listener -> listener.drainEach(patience.hasPassed()));
    } while (!TimeLimit.after(DRAIN_ROUND).await(() -> open.getAsInt() == 0) && !limit.hasPassed());
    return open.getAsInt();
  }

  private void drainEach(boolean isOverdue) {
    for (Channel channel : accepted) {
      ConnectionHandler handler = channel.pipeline().get(ConnectionHandler.class);
      if (handler != null) {
        channel.eventLoop().execute(() -> handler.drain(channel, isOverdue));
      }
    }
  }

  /** Stops listening and closes the accepted connections. Call it before closing the loops. */
  @Override
  public void close() {
    stopAccepting();
    accepted.close().awaitUninterruptibly();
  }

  private Channel bind(Consumer<Driver.OptionSink> moreOptions) {
    Address address = settings.address();
    Driver driver = loops.driver();
    ServerBootstrap server =
        driver
            .server(settings)
            .group(loops.group())
            .handler(new AcceptFailures(address))
            .childHandler(new Acceptor());
    driver.configure(address, settings.keepAlive(), server::childOption);
    moreOptions.accept(server::childOption);
    try {
      if (address instanceof Address.Unix unix) {
        SocketFiles.removeIfAbandoned(unix);
      }
      ChannelFuture bound = server.bind(driver.resolve(address)).awaitUninterruptibly();
      if (!bound.isSuccess()) {
        throw SocketErrors.cannotListen(address, bound.cause());
      }
      if (address instanceof Address.Unix unix && settings.socketPermissions() != 0) {
        SocketFiles.setPermissions(unix, settings.socketPermissions());
      }
      return bound.channel();
    } catch (IOException error) {
      throw SocketErrors.cannotListen(address, error);
    }
  }

  private final class Acceptor extends ChannelInitializer<Channel> {
    @Override
    protected void initChannel(Channel channel) {
      Loop loop = loops.loops().stream().filter(Loop::isCurrentThread).findAny().orElseThrow();
      channel.pipeline().addLast(arrivals.apply(loop, door));
    }
  }
}
