package dev.ringway.transport;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelOption;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDomainSocketChannel;
import io.netty.channel.epoll.EpollServerDomainSocketChannel;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.kqueue.KQueue;
import io.netty.channel.kqueue.KQueueDomainSocketChannel;
import io.netty.channel.kqueue.KQueueIoHandler;
import io.netty.channel.kqueue.KQueueServerDomainSocketChannel;
import io.netty.channel.kqueue.KQueueServerSocketChannel;
import io.netty.channel.kqueue.KQueueSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioChannelOption;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import io.netty.channel.socket.nio.NioServerDomainSocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.channel.unix.DomainSocketAddress;
import io.netty.channel.unix.UnixChannelOption;
import io.netty.channel.uring.IoUring;
import io.netty.channel.uring.IoUringBufferRingConfig;
import io.netty.channel.uring.IoUringChannelOption;
import io.netty.channel.uring.IoUringDomainSocketChannel;
import io.netty.channel.uring.IoUringFixedBufferRingAllocator;
import io.netty.channel.uring.IoUringIoHandler;
import io.netty.channel.uring.IoUringIoHandlerConfig;
import io.netty.channel.uring.IoUringServerDomainSocketChannel;
import io.netty.channel.uring.IoUringServerSocketChannel;
import io.netty.channel.uring.IoUringSocketChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One of the kernel's socket interfaces, fastest first, and the Netty classes that go with it. */
enum Driver {
  IO_URING,
  EPOLL,
  KQUEUE,
  NIO;

  private static final String PROPERTY = "ringway.transport";
  private static final short BUFFER_GROUP = 0;

  /**
   * The drivers to try, in order: all, of which the last is always available, or the one that the
   * user named. To ask whether one is available loads its native library.
   */
  static List<Driver> candidates() {
    String wanted = System.getProperty(PROPERTY);
    if (wanted == null) {
      return List.of(values());
    }
    List<Driver> found =
        Arrays.stream(values())
            .filter(driver -> driver.name().equalsIgnoreCase(wanted) && driver.isAvailable())
            .toList();
    if (found.isEmpty()) {
      throw new IllegalArgumentException(
          "-D%s=%s is not available here; use io_uring, epoll, kqueue or nio, or leave it out"
              .formatted(PROPERTY, wanted));
    }
    return found;
  }

  boolean isAvailable() {
    return switch (this) {
      case IO_URING ->
          IoUring.isAvailable()
              && IoUring.isRegisterBufferRingSupported()
              && IoUring.isRecvMultishotEnabled();
      case EPOLL -> Epoll.isAvailable();
      case KQUEUE -> KQueue.isAvailable();
      case NIO -> true;
    };
  }

  IoHandlerFactory ioHandlers() {
    return switch (this) {
      case IO_URING -> IoUringIoHandler.newFactory(ioUringConfig());
      case EPOLL -> HalfCloseSafeEpoll.newFactory();
      case KQUEUE -> KQueueIoHandler.newFactory();
      case NIO -> NioIoHandler.newFactory();
    };
  }

  private static IoUringIoHandlerConfig ioUringConfig() {
    IoUringBufferRingConfig buffers =
        IoUringBufferRingConfig.builder()
            .bufferGroupId(BUFFER_GROUP)
            .bufferRingSize((short) 64)
            .batchSize(16)
            .incremental(IoUring.isRegisterBufferRingIncSupported())
            .allocator(new IoUringFixedBufferRingAllocator(ByteBufAllocator.DEFAULT, 64 * 1024))
            .build();
    return new IoUringIoHandlerConfig().setRingSize(512).setBufferRingConfig(buffers);
  }

  ServerBootstrap server(ListenSettings settings) {
    boolean tcp = settings.address() instanceof Address.Tcp;
    ChannelFactory<ServerChannel> channels =
        switch (this) {
          case IO_URING ->
              tcp ? IoUringServerSocketChannel::new : IoUringServerDomainSocketChannel::new;
          case EPOLL -> tcp ? EpollServerSocketChannel::new : EpollServerDomainSocketChannel::new;
          case KQUEUE ->
              tcp ? KQueueServerSocketChannel::new : KQueueServerDomainSocketChannel::new;
          case NIO -> tcp ? NioServerSocketChannel::new : NioServerDomainSocketChannel::new;
        };
    ServerBootstrap server =
        new ServerBootstrap()
            .channelFactory(channels)
            .option(ChannelOption.SO_BACKLOG, settings.backlog());
    if (tcp && settings.reusePort()) {
      server.option(
          this == NIO
              ? NioChannelOption.of(StandardSocketOptions.SO_REUSEPORT)
              : UnixChannelOption.SO_REUSEPORT,
          true);
    }
    return server;
  }

  Bootstrap client(Address address) {
    boolean tcp = address instanceof Address.Tcp;
    ChannelFactory<Channel> channels =
        switch (this) {
          case IO_URING -> tcp ? IoUringSocketChannel::new : IoUringDomainSocketChannel::new;
          case EPOLL -> tcp ? EpollSocketChannel::new : EpollDomainSocketChannel::new;
          case KQUEUE -> tcp ? KQueueSocketChannel::new : KQueueDomainSocketChannel::new;
          case NIO -> tcp ? NioSocketChannel::new : NioDomainSocketChannel::new;
        };
    return new Bootstrap().channelFactory(channels);
  }

  /** Sets the options of an accepted or dialled connection. */
  void configure(Address address, boolean keepAlive, OptionSink options) {
    if (this != NIO || address instanceof Address.Tcp) {
      options.set(ChannelOption.ALLOW_HALF_CLOSURE, true);
    }
    options.set(ChannelOption.WRITE_BUFFER_WATER_MARK, Connection.BACKED_UP);
    if (address instanceof Address.Tcp) {
      options.set(ChannelOption.TCP_NODELAY, true);
      options.set(ChannelOption.SO_KEEPALIVE, keepAlive);
    }
    if (this == IO_URING) {
      options.set(IoUringChannelOption.IO_URING_BUFFER_GROUP_ID, BUFFER_GROUP);
    }
  }

  /** Looks a host name up, so it may block. */
  SocketAddress resolve(Address address) throws UnknownHostException {
    if (address instanceof Address.Tcp tcp) {
      return new InetSocketAddress(InetAddress.getByName(tcp.host()), tcp.port());
    }
    String path = address.toString();
    return this == NIO ? UnixDomainSocketAddress.of(path) : new DomainSocketAddress(path);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  interface OptionSink {
    <T> void set(ChannelOption<T> option, @Nullable T value);
  }
}
