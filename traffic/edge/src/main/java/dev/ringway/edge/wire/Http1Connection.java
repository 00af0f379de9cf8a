package dev.ringway.edge.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.ssl.SslCloseCompletionEvent;
import io.netty.handler.ssl.SslHandler;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Either end of an HTTP/1.1 connection, as the only stage of its pipeline above TLS.
 *
 * <p>Input is parsed only while it is wanted. The socket is read until something arrives that is
 * not wanted, so back-pressure costs nothing unless it is needed, and a close is noticed.
 */
@SuppressWarnings("FutureReturnValueIgnored") // closing cannot fail
public abstract class Http1Connection extends ChannelInboundHandlerAdapter
    implements Watch.Watched {
  private static final int SMALL_REST_BYTES = 4 << 10;

  protected final Watch watch;
  private final List<Object> messages = new ArrayList<>(2);
  private @Nullable ChannelHandlerContext context;
  private @Nullable Output output;
  private ByteBuf input = Unpooled.EMPTY_BUFFER;
  private boolean raw;
  private boolean pumping;
  private boolean reading = true;
  private boolean inputEnded;
  private boolean endReported;
  private boolean tlsClosed;

  protected Http1Connection(Watch watch) {
    this.watch = watch;
  }

  protected abstract Parser parser();

  /** Call {@link #pump} when this becomes true. */
  protected abstract boolean wantsInput();

  /**
   * A head. The receiver is called once for it and the end of an empty body.
   *
   * @param complete whether no content follows
   */
  protected abstract void received(HttpObject message, boolean complete);

  /** The peer has closed its half, and all that it sent and that can be parsed was received. */
  protected abstract void inputEnded();

  protected abstract void writabilityChanged();

  protected abstract void closed();

  public final Output output() {
    return Objects.requireNonNull(output);
  }

  protected final Channel channel() {
    return Objects.requireNonNull(context).channel();
  }

  protected final boolean hasUnparsedInput() {
    return input.isReadable();
  }

  protected final boolean hasInputEnded() {
    return inputEnded;
  }

  /** Whether the end of the input is the peer's own. Anybody can close a socket under TLS. */
  protected final boolean isEndAuthentic() {
    return tlsClosed || channel().pipeline().get(SslHandler.class) == null;
  }

  /** From now on all input is received as content. */
  protected final void stopParsing() {
    raw = true;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext added) {
    context = added;
    output = new Output(added, watch.loop());
    watch.add(this);
  }

  @Override
  public void channelRead(ChannelHandlerContext ignored, Object bytes) {
    input =
        ByteToMessageDecoder.MERGE_CUMULATOR.cumulate(channel().alloc(), input, (ByteBuf) bytes);
    pump();
    if (input == bytes && input.readableBytes() <= SMALL_REST_BYTES) {
      // A few bytes must not hold a whole read buffer for as long as a slow peer likes.
      ByteBuf rest = input;
      input = channel().alloc().buffer(rest.readableBytes()).writeBytes(rest);
      rest.release();
    }
  }

  @Override
  public final void channelReadComplete(ChannelHandlerContext ignored) {}

  /** Hands on what has arrived, for as long as it is wanted. */
  public final void pump() {
    if (pumping) {
      return;
    }
    pumping = true;
    output().cork();
    try {
      while (input.isReadable() && wantsInput() && parseOne()) {
        // Each step hands on what it finds.
      }
      if (!input.isReadable()) {
        dropInput();
      }
    } catch (Exception bug) {
      channel().pipeline().fireExceptionCaught(bug);
    } finally {
      pumping = false;
    }
    output().uncork();
    boolean isStarved = !input.isReadable() || wantsInput();
    if (inputEnded && !endReported && isStarved) {
      endReported = true;
      inputEnded();
    } else if (!inputEnded && reading != isStarved) {
      reading = isStarved;
      channel().config().setAutoRead(reading);
    }
  }

  private boolean parseOne() throws Exception {
    int before = input.readableBytes();
    if (raw) {
      received(new DefaultHttpContent(input.readRetainedSlice(before)), false);
      return true;
    }
    parser().parse(Objects.requireNonNull(context), input, messages);
    if (messages.isEmpty()) {
      return input.readableBytes() < before;
    }
    HttpObject message = (HttpObject) messages.get(0);
    boolean complete = messages.size() > 1;
    messages.clear();
    received(message, complete);
    return true;
  }

  private void dropInput() {
    input.release();
    input = Unpooled.EMPTY_BUFFER;
  }

  @Override
  public final void userEventTriggered(ChannelHandlerContext ignored, Object event) {
    tlsClosed |= event instanceof SslCloseCompletionEvent notice && notice.isSuccess();
    if (tlsClosed || event instanceof ChannelInputShutdownEvent) {
      inputEnded = true;
      pump();
    }
  }

  /** A write of ours can cause this, so it waits until the writer has finished. */
  @Override
  public final void channelWritabilityChanged(ChannelHandlerContext ignored) {
    watch.loop().execute(this::writabilityChanged);
  }

  @Override
  public final void channelInactive(ChannelHandlerContext ignored) {
    watch.remove(this);
    dropInput();
    closed();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext failed, Throwable error) {
    Faults.logIfBug(error);
    failed.close();
  }
}
