package dev.ringway.edge.server;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http2.Http2Connection;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2EventAdapter;
import io.netty.handler.codec.http2.Http2Exception;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.handler.codec.http2.Http2Stream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Gives the frames of one HTTP/2 connection to their exchanges. */
final class Http2Streams extends Http2EventAdapter {
  /** Responses that the client has not taken. Past this, its new requests are refused. */
  private static final long MAX_UNSENT_BYTES = 32 << 20;

  /** When a loop's clients together have more than this waiting, each may have only the other. */
  private static final long CROWDED_BYTES = 32 << 20;

  private static final long MAX_UNSENT_BYTES_IN_A_CROWD = 128 << 10;

  /** Netty enforces the announced limit on streams only once the client has acknowledged it. */
  private static final int MAX_OPEN = 256;

  private final Http2Server server;
  private final Client client;
  private final Http2Connection.PropertyKey key;
  private final Set<Http2Exchange> open = new HashSet<>();
  private final AtomicLong unsentOnLoop;
  private final HeadBudget.Account heads;
  private long unsentBytes;

  Http2Streams(Http2Server server, Client client) {
    this.server = server;
    this.client = client;
    unsentOnLoop = client.server().unsentOn(client.loop());
    heads = client.server().heads().open();
    key = server.connection().newKey();
  }

  void listen() {
    server.decoder().frameListener(this);
    server.connection().addListener(this);
    server.encoder().flowController().listener(this::writabilityChanged);
  }

  void countUnsent(int change) {
    unsentBytes += change;
    unsentOnLoop.addAndGet(change);
  }

  void tick() {
    List.copyOf(open).forEach(Http2Exchange::tick);
  }

  private @Nullable Http2Exchange exchangeOf(@Nullable Http2Stream stream) {
    return stream == null ? null : stream.getProperty(key);
  }

  /** Netty calls this while it writes, which must not be entered again. */
  private void writabilityChanged(Http2Stream stream) {
    Http2Exchange exchange = exchangeOf(stream);
    if (exchange != null && !exchange.isOver()) {
      client.loop().execute(exchange::regulate);
    }
  }

  @Override
  public void onHeadersRead(
      ChannelHandlerContext context,
      int id,
      Http2Headers headers,
      int dependency,
      short weight,
      boolean exclusive,
      int padding,
      boolean last)
      throws Http2Exception {
    Http2Stream stream = server.connection().stream(id);
    Http2Exchange known = exchangeOf(stream);
    if (known != null) {
      known.inputEnded();
      return;
    }
    long allowed =
        unsentOnLoop.get() > CROWDED_BYTES ? MAX_UNSENT_BYTES_IN_A_CROWD : MAX_UNSENT_BYTES;
    if (unsentBytes > allowed || open.size() >= MAX_OPEN) {
      throw Http2Exception.streamError(id, Http2Error.REFUSED_STREAM, "too much is unanswered");
    }
    Http2Head head = new Http2Head(id, headers);
    if (!heads.take(head.weight)) {
      throw Http2Exception.streamError(id, Http2Error.REFUSED_STREAM, "heads fill the memory");
    }
    Http2Exchange exchange = new Http2Exchange(server, this, stream, client, head);
    stream.setProperty(key, exchange);
    open.add(exchange);
    exchange.begin(last);
  }

  /** Returns how much the client may send again at once. */
  @Override
  public int onDataRead(
      ChannelHandlerContext context, int id, ByteBuf data, int padding, boolean last) {
    Http2Exchange exchange = exchangeOf(server.connection().stream(id));
    int taken = exchange == null ? data.readableBytes() : exchange.received(data);
    if (exchange != null && last) {
      exchange.inputEnded();
    }
    return taken + padding;
  }

  @Override
  public void onStreamClosed(Http2Stream stream) {
    Http2Exchange exchange = exchangeOf(stream);
    if (exchange != null) {
      open.remove(exchange);
      heads.give(exchange.head.weight);
      exchange.closed();
    }
  }
}
