package dev.ringway.transport;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.RecvByteBufAllocator;
import io.netty.channel.socket.DuplexChannel;
import io.netty.channel.uring.IoUringChannelOption;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The same loops, listeners and TLS for a server that is built on Netty's codecs. A library's API
 * must not use this class. A handler joins a channel that is already open, so it starts in {@code
 * handlerAdded}. A peer's half-close comes as an event and leaves the channel open.
 */
@SuppressWarnings("FutureReturnValueIgnored") // the channel is ending either way
public final class Pipelines {
  /** Netty's adaptive allocator keeps freeing and zeroing its chunks under large bodies. */
  public static final ByteBufAllocator BUFFERS = PooledByteBufAllocator.DEFAULT;

  private static final RecvByteBufAllocator READ_SIZES =
      new AdaptiveRecvByteBufAllocator(512, 2 << 10, 128 << 10);

  private Pipelines() {}

  /**
   * Starts listening. The settings' TLS is not used: a handler adds {@link WebTls} itself.
   *
   * @throws ListenException if the address cannot be had
   */
  public static Listener listen(
      ListenSettings settings, EventLoops loops, Function<Loop, ChannelHandler> handlers) {
    return new Listener(
        settings, loops, Pipelines::configure, (loop, door) -> new Admission(loop, door, handlers));
  }

  /**
   * Dials an address. Later, on the loop, either the handler is added to a connection whose server
   * has been verified, or {@code failed} is told why not.
   */
  public static void dial(
      Loop loop,
      Address address,
      @Nullable ClientTls tls,
      Duration timeout,
      ChannelHandler handler,
      Consumer<String> failed) {
    ChannelHandler first = new PipelineDial(loop, address, tls, timeout, handler, failed);
    Bootstrap client = loop.client(address, /* keepAlive= */ true, timeout).handler(first);
    configure(client::option);
    loop.dial(address, client, failed);
  }

  /**
   * Tells the loop that a client has sent something, so that it gathers input when very many do.
   *
   * @param lastResult what this returned for the same client before, at first 0
   */
  public static int heard(Loop loop, int lastResult) {
    return loop.pacer().heard(lastResult);
  }

  /** Tells the peer that nothing more follows. Call it when all that was written has left. */
  public static void endOutput(Channel channel) {
    TlsLayer.endOutput(channel, ((DuplexChannel) channel)::shutdownOutput);
  }

  private static void configure(Driver.OptionSink options) {
    options.set(ChannelOption.ALLOCATOR, BUFFERS);
    options.set(ChannelOption.RECVBUF_ALLOCATOR, READ_SIZES);
    // When io_uring's shared buffers run out, Netty starts a new receive although reading is off,
    // so on them a fast peer could never be held back.
    options.set(IoUringChannelOption.IO_URING_BUFFER_GROUP_ID, null);
  }

  private static final class Admission extends ChannelInboundHandlerAdapter {
    private final Loop loop;
    private final Door door;
    private final Function<Loop, ChannelHandler> handlers;

    Admission(Loop loop, Door door, Function<Loop, ChannelHandler> handlers) {
      this.loop = loop;
      this.door = door;
      this.handlers = handlers;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
      if (door.admit(context.channel())) {
        context.pipeline().replace(this, null, handlers.apply(loop));
      } else {
        String reason = "the connection limit (%d) is reached; close some, or raise it";
        door.complain(context.channel(), reason.formatted(door.settings().maxConnections()));
        context.close();
      }
    }
  }
}
