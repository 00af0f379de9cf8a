package dev.ringway.edge.proxy;

import dev.ringway.edge.wire.Http1Connection;
import dev.ringway.edge.wire.Parser;
import dev.ringway.edge.wire.Watch;
import dev.ringway.transport.Pipelines;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.util.ReferenceCountUtil;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A connection to a backend. It carries one {@link Call} at a time, and is idle in between. */
@SuppressWarnings("FutureReturnValueIgnored") // closing cannot fail
final class BackendConnection extends Http1Connection {
  private final Pool pool;
  private final Upstream upstream;
  private final ResponseParser parser = new ResponseParser();
  private @Nullable Consumer<BackendConnection> connected;
  private @Nullable Call call;
  private int idleTicks;

  BackendConnection(Pool pool, Upstream upstream, Consumer<BackendConnection> connected) {
    super(pool.watch());
    this.pool = pool;
    this.upstream = upstream;
    this.connected = connected;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext added) {
    super.handlerAdded(added);
    // A server may answer and close before it has read the body. That answer must still be read.
    added.channel().config().setAutoClose(false);
    Consumer<BackendConnection> waiting = connected;
    connected = null;
    if (waiting != null) {
      waiting.accept(this);
    }
  }

  Upstream upstream() {
    return upstream;
  }

  void carry(Call next, boolean isHead) {
    call = next;
    parser.isHead = isHead;
  }

  void becomeTunnel() {
    stopParsing();
  }

  void endOutput() {
    output().afterSending(() -> Pipelines.endOutput(channel()));
  }

  /** Bytes beyond a response belong to no request, and must not be taken for the next one's. */
  void release() {
    call = null;
    idleTicks = 0;
    if (hasUnparsedInput() || hasInputEnded() || !channel().isActive()) {
      close();
    } else {
      pool.giveBack(this);
    }
  }

  void close() {
    call = null;
    pool.forget(this);
    channel().close();
  }

  boolean isIdleFor(Duration time) {
    return Watch.exceeds(idleTicks, time);
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object bytes) {
    if (call == null) {
      ReferenceCountUtil.release(bytes);
      close();
    } else {
      call.heard();
      super.channelRead(context, bytes);
    }
  }

  @Override
  protected Parser parser() {
    return parser;
  }

  @Override
  protected boolean wantsInput() {
    return call != null && !call.isPaused();
  }

  @Override
  protected void received(HttpObject message, boolean complete) {
    if (call == null) {
      ReferenceCountUtil.release(message);
    } else {
      call.received(message, complete);
    }
  }

  @Override
  protected void inputEnded() {
    if (call == null) {
      close();
    } else {
      call.hungUp(isEndAuthentic());
    }
  }

  @Override
  protected void writabilityChanged() {
    if (call != null) {
      call.regulateUpload();
    }
  }

  @Override
  protected void closed() {
    pool.forget(this);
    if (call != null) {
      call.hungUp(false);
    }
  }

  @Override
  public void tick() {
    int stalledTicks = output().countStall();
    if (call != null) {
      call.tick(stalledTicks, output().isBehind());
    } else {
      idleTicks++;
      pool.closeIfTired(this);
    }
  }

  private static final class ResponseParser extends HttpResponseDecoder implements Parser {
    private boolean isHead;

    ResponseParser() {
      super(Parser.strict());
    }

    @Override
    public void parse(ChannelHandlerContext context, ByteBuf input, List<Object> messages)
        throws Exception {
      decode(context, input, messages);
    }

    @Override
    protected boolean isContentAlwaysEmpty(HttpMessage response) {
      return isHead || super.isContentAlwaysEmpty(response);
    }
  }
}
