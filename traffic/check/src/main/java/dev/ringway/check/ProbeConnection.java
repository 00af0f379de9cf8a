package dev.ringway.check;

import dev.ringway.transport.Loop;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes once it is connected or, with a path, once a whole 2xx or 3xx has come. */
@SuppressWarnings("FutureReturnValueIgnored") // a failed write shows as a hang-up or a timeout
final class ProbeConnection extends SimpleChannelInboundHandler<HttpObject> {
  private static final int MAX_HEADER_BYTES = 64 << 10;
  private static final String HUNG_UP = "it hung up before its answer was whole";

  private final Loop loop;
  private final String host;
  private final @Nullable String path;
  private final Duration timeout;
  private @Nullable Consumer<Probe.Result> done;
  private @Nullable Channel channel;
  private int status;

  ProbeConnection(
      Loop loop,
      String host,
      @Nullable String path,
      Duration timeout,
      Consumer<Probe.Result> done) {
    this.loop = loop;
    this.host = host;
    this.path = path;
    this.timeout = timeout;
    this.done = done;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    channel = context.channel();
    if (path == null || done == null) {
      conclude(null);
      return;
    }
    HttpDecoderConfig limits = new HttpDecoderConfig().setMaxHeaderSize(MAX_HEADER_BYTES);
    context.pipeline().addBefore(context.name(), null, new HttpClientCodec(limits, false, false));
    HttpRequest request = new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, path);
    request
        .headers()
        .set(HttpHeaderNames.HOST, host)
        .set(HttpHeaderNames.USER_AGENT, "ringway-check")
        .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
    context.writeAndFlush(request);
    failAfter(timeout);
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
    if (part.decoderResult().isFailure()) {
      conclude("its answer is not HTTP, or broke off");
      return;
    }
    if (part instanceof HttpResponse head) {
      status = head.status().code();
    }
    if (status >= 400) {
      conclude("it answered " + status);
    } else if (part instanceof LastHttpContent && status >= 200) {
      conclude(null);
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof ChannelInputShutdownEvent) {
      conclude(HUNG_UP);
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    conclude(HUNG_UP);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
    conclude(HUNG_UP);
  }

  void failAfter(Duration limit) {
    loop.after(limit, () -> conclude("its check took over " + limit.toMillis() + " ms"));
  }

  /** Only the first conclusion counts. */
  void conclude(@Nullable String flaw) {
    Channel open = channel;
    channel = null;
    if (open != null) {
      open.eventLoop().execute(open::close);
    }
    Consumer<Probe.Result> waiting = done;
    done = null;
    if (waiting != null) {
      waiting.accept(new Probe.Result(flaw, /* wasAccepted= */ open != null));
    }
  }
}
