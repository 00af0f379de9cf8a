package dev.ringway.edge.server;

import dev.ringway.edge.wire.Http1Connection;
import dev.ringway.edge.wire.Parser;
import dev.ringway.edge.wire.Watch;
import dev.ringway.transport.Pipelines;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A client's HTTP/1.1 connection. It has one exchange at a time; pipelined requests wait unread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // closing cannot fail
final class Http1Server extends Http1Connection {
  /** Closing a socket with unread input resets it, which can destroy the last response. */
  private static final Duration LINGER = Duration.ofSeconds(2);

  /** A client that has closed its half may still be listening, but is more likely gone. */
  private static final Duration HALF_CLOSED = Duration.ofSeconds(2);

  private final Client client;
  private final HeadBudget.Account account;
  private RequestParser parser;
  private @Nullable Http1Exchange exchange;
  private boolean closing;
  private boolean outputEnded;
  private int quietTicks;
  private int headTicks;

  Http1Server(Client client, Watch watch) {
    super(watch);
    this.client = client;
    account = client.server().heads().open();
    parser = new RequestParser(account);
  }

  @Override
  protected Parser parser() {
    return parser;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object bytes) {
    client.heard();
    super.channelRead(context, bytes);
  }

  @Override
  protected boolean wantsInput() {
    return closing || (exchange == null ? output().isWritable() : exchange.wantsInput());
  }

  @Override
  protected void received(HttpObject message, boolean complete) {
    if (closing) {
      ReferenceCountUtil.release(message);
    } else if (parser.lacksRoom()) {
      refuseForLackOfRoom((HttpRequest) message);
    } else if (message instanceof HttpRequest head) {
      begin(head, complete);
    } else if (exchange != null && exchange.upload != null) {
      feed(exchange, exchange.upload, (HttpContent) message);
    }
  }

  private void begin(HttpRequest head, boolean complete) {
    quietTicks = 0;
    headTicks = 0;
    Http1Exchange begun = new Http1Exchange(this, client, head);
    exchange = begun;
    try {
      RequestParser.check(head);
      begun.begin(head, complete);
    } catch (Refusal refusal) {
      begun.refuse(refusal);
    }
  }

  private void refuseForLackOfRoom(HttpRequest standIn) {
    // The old one holds what it has parsed.
    parser = new RequestParser(account);
    account.giveAll();
    if (exchange == null) {
      exchange = new Http1Exchange(this, client, standIn);
    }
    exchange.giveUp(
        HttpResponseStatus.SERVICE_UNAVAILABLE, "large heads fill the memory; try again");
  }

  private static void feed(Exchange exchange, Upload upload, HttpContent content) {
    if (content.decoderResult().isFailure()) {
      content.release();
      exchange.refuse(Refusal.bad("the body's chunks are malformed"));
      return;
    }
    upload.chunk(content.content());
    if (content instanceof LastHttpContent) {
      // A backend might take a request's trailers for headers that were checked here.
      upload.end(EmptyHttpHeaders.INSTANCE);
    }
  }

  void progressed() {
    quietTicks = 0;
  }

  void openTunnel() {
    stopParsing();
    pump();
  }

  void answered(boolean keepsAlive) {
    exchange = null;
    quietTicks = 0;
    if (!keepsAlive || (hasInputEnded() && !hasUnparsedInput())) {
      closeGently();
    } else if (hasUnparsedInput()) {
      pump();
    }
  }

  private void closeGently() {
    if (closing) {
      return;
    }
    closing = true;
    stopParsing();
    output().afterSending(this::endOutput);
    pump();
  }

  private void endOutput() {
    outputEnded = true;
    quietTicks = 0;
    if (hasInputEnded()) {
      channel().close();
    } else {
      Pipelines.endOutput(channel());
    }
  }

  /** Closes so that the client cannot take it for an orderly end, not even under TLS. */
  void reset() {
    exchange = null;
    closing = true;
    if (channel().isActive()) {
      channel().config().setOption(ChannelOption.SO_LINGER, 0);
      channel().pipeline().firstContext().close();
    }
  }

  @Override
  protected void inputEnded() {
    quietTicks = 0;
    if (outputEnded) {
      channel().close();
    } else if (exchange == null) {
      closeGently();
    } else if (exchange.upload != null && exchange.isTunnel()) {
      exchange.upload.end(EmptyHttpHeaders.INSTANCE);
    } else if (exchange.upload != null && !exchange.upload.isWhole()) {
      exchange.refuse(Refusal.bad("the body is incomplete"));
    }
  }

  @Override
  protected void writabilityChanged() {
    if (exchange != null) {
      exchange.regulate();
    }
    pump();
  }

  @Override
  public void tick() {
    ClientLimits limits = client.limits();
    if (Watch.exceeds(output().countStall(), limits.stall())) {
      abandon();
      reset();
      return;
    }
    quietTicks = output().isBehind() ? 0 : quietTicks + 1;
    if (closing) {
      if (Watch.exceeds(quietTicks, LINGER)) {
        channel().close();
      }
    } else if (exchange != null) {
      tickDuring(exchange, limits);
    } else if (parser.isInHead() && output().isWritable()) {
      if (Watch.exceeds(++headTicks, limits.head())) {
        received(RequestParser.tooSlow(), true);
      }
    } else if (Watch.exceeds(
        quietTicks, client.server().isDraining() ? ClientLimits.LAST_CALL : limits.idle())) {
      channel().close();
    }
  }

  private void tickDuring(Http1Exchange current, ClientLimits limits) {
    if (current.isTunnel()) {
      return;
    }
    if (current.upload != null && current.upload.isTooSlow(limits.stall())) {
      current.giveUp(HttpResponseStatus.REQUEST_TIMEOUT, "the body came too slowly");
    } else if (hasInputEnded() && Watch.exceeds(quietTicks, HALF_CLOSED)) {
      abandon();
      reset();
    }
  }

  private void abandon() {
    Http1Exchange last = exchange;
    exchange = null;
    if (last != null) {
      last.abandon();
    }
  }

  @Override
  protected void closed() {
    closing = true;
    account.giveAll();
    abandon();
  }
}
