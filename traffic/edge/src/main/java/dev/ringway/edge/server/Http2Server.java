package dev.ringway.edge.server;

import dev.ringway.edge.wire.Faults;
import dev.ringway.edge.wire.Parser;
import dev.ringway.edge.wire.Watch;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.http2.AbstractHttp2ConnectionHandlerBuilder;
import io.netty.handler.codec.http2.Http2CodecUtil;
import io.netty.handler.codec.http2.Http2ConnectionDecoder;
import io.netty.handler.codec.http2.Http2ConnectionEncoder;
import io.netty.handler.codec.http2.Http2ConnectionHandler;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2Settings;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A client's HTTP/2 connection: its limits, its one flush for many streams, and its end. */
@SuppressWarnings("FutureReturnValueIgnored") // a failed write ends the connection
final class Http2Server extends Http2ConnectionHandler implements Watch.Watched {
  private static final int MAX_STREAMS = 128;
  private static final int MAX_RESETS = 500;
  private static final int RESET_WINDOW_SECONDS = 10;

  /** What a client may send before a backend has taken any of it. */
  private static final int STREAM_WINDOW_BYTES = 256 << 10;

  private static final int CONNECTION_WINDOW_BYTES = 2 << 20;

  private final Client client;
  private final Watch watch;
  private final Http2Streams streams;
  private final Runnable flush = this::flushNow;
  private @Nullable ChannelHandlerContext context;
  private boolean flushQueued;
  private int idleTicks;
  private int drainTicks;

  private Http2Server(
      Http2ConnectionDecoder decoder,
      Http2ConnectionEncoder encoder,
      Http2Settings settings,
      Client client,
      Watch watch) {
    super(decoder, encoder, settings);
    this.client = client;
    this.watch = watch;
    streams = new Http2Streams(this, client);
    streams.listen();
  }

  static Http2Server create(Client client, Watch watch) {
    return new Builder(client, watch).create();
  }

  ChannelHandlerContext context() {
    return Objects.requireNonNull(context);
  }

  @Override
  public void handlerAdded(ChannelHandlerContext added) throws Exception {
    context = added;
    super.handlerAdded(added);
    int more = CONNECTION_WINDOW_BYTES - Http2CodecUtil.DEFAULT_WINDOW_SIZE;
    decoder().flowController().incrementWindowSize(connection().connectionStream(), more);
    watch.add(this);
  }

  @Override
  public void channelRead(ChannelHandlerContext reader, Object bytes) throws Exception {
    client.heard();
    super.channelRead(reader, bytes);
  }

  void flushSoon() {
    idleTicks = 0;
    if (!flushQueued) {
      flushQueued = true;
      watch.loop().afterReads(flush);
    }
  }

  private void flushNow() {
    flushQueued = false;
    flush(context());
  }

  @Override
  public void tick() {
    streams.tick();
    boolean isIdle = connection().numActiveStreams() == 0;
    idleTicks = isIdle ? idleTicks + 1 : 0;
    boolean isTired = Watch.exceeds(idleTicks, client.limits().idle());
    if (drainTicks > 0 || isTired || client.server().isDraining()) {
      drain(isIdle);
    }
  }

  /** RFC 9113, 6.8: a warning first, so that a request which is on its way is still served. */
  private void drain(boolean isIdle) {
    if (drainTicks++ == 0) {
      sayGoAway(Integer.MAX_VALUE);
    } else if (isIdle && Watch.exceeds(drainTicks, ClientLimits.LAST_CALL)) {
      sayGoAway(connection().remote().lastStreamCreated());
      watch.remove(this);
      context().close();
    }
  }

  private void sayGoAway(int lastStream) {
    ByteBuf noDetail = Unpooled.EMPTY_BUFFER;
    goAway(context(), lastStream, Http2Error.NO_ERROR.code(), noDetail, context().newPromise());
    flush(context());
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext reader, Object event) {
    if (event instanceof ChannelInputShutdownEvent) {
      reader.close();
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext closed) throws Exception {
    watch.remove(this);
    super.channelInactive(closed);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext failed, Throwable error) throws Exception {
    if (Http2CodecUtil.getEmbeddedHttp2Exception(error) != null) {
      super.exceptionCaught(failed, error);
    } else {
      Faults.logIfBug(error);
      failed.close();
    }
  }

  private static final class Builder
      extends AbstractHttp2ConnectionHandlerBuilder<Http2Server, Builder> {
    private final Client client;
    private final Watch watch;

    Builder(Client client, Watch watch) {
      this.client = client;
      this.watch = watch;
    }

    Http2Server create() {
      return server(true)
          .initialSettings(
              new Http2Settings()
                  .maxConcurrentStreams(MAX_STREAMS)
                  .initialWindowSize(STREAM_WINDOW_BYTES)
                  .maxHeaderListSize(Parser.MAX_HEADER_BYTES))
          .decoderEnforceMaxRstFramesPerWindow(MAX_RESETS, RESET_WINDOW_SECONDS)
          .encoderEnforceMaxRstFramesPerWindow(MAX_RESETS, RESET_WINDOW_SECONDS)
          .gracefulShutdownTimeoutMillis(0)
          .build();
    }

    @Override
    protected Http2Server build(
        Http2ConnectionDecoder decoder, Http2ConnectionEncoder encoder, Http2Settings settings) {
      return new Http2Server(decoder, encoder, settings, client, watch);
    }
  }
}
