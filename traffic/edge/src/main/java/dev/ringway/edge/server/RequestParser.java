package dev.ringway.edge.server;

import dev.ringway.edge.wire.Parser;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.DecoderResult;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import java.util.List;

/** Netty's decoder for requests, and what a client is told when that fails. */
final class RequestParser extends HttpRequestDecoder implements Parser {
  private final HeadBudget.Account account;
  private boolean starved;
  private boolean lacksRoom;
  private long pendingBytes;
  private int pendingLines;

  /** The account only grows, since the decoder keeps a buffer for the longest line so far. */
  RequestParser(HeadBudget.Account account) {
    super(Parser.strict());
    this.account = account;
  }

  @Override
  public void parse(ChannelHandlerContext context, ByteBuf input, List<Object> messages)
      throws Exception {
    int start = input.readerIndex();
    decode(context, input, messages);
    starved = messages.isEmpty();
    long weight = starved ? weighPart(input, start) : weighWhole(messages.get(0), input, start);
    if (!account.growTo(weight)) {
      lacksRoom = true;
      messages.clear();
      messages.add(unreadable());
    }
  }

  /** The decoder leaves a line in the input until it is whole. */
  private long weighPart(ByteBuf input, int start) {
    int end = input.readerIndex();
    pendingBytes += end - start;
    for (int at = start; at < end; at++) {
      pendingLines += input.getByte(at) == '\n' ? 1 : 0;
    }
    return HeadBudget.weigh(
        pendingBytes + (end == start ? input.readableBytes() : 0), pendingLines);
  }

  private long weighWhole(Object message, ByteBuf input, int start) {
    long bytes = pendingBytes + input.readerIndex() - start;
    pendingBytes = 0;
    pendingLines = 0;
    return message instanceof HttpRequest head ? HeadBudget.weigh(bytes, head.headers().size()) : 0;
  }

  /** Whether the last message only stands in for a head or trailers that found no room. */
  boolean lacksRoom() {
    return lacksRoom;
  }

  /** Between exchanges: whether a part of the next head has come. */
  boolean isInHead() {
    return starved;
  }

  /** For a draft of WebSocket, Netty would take eight bytes of the next request for a body. */
  @Override
  protected boolean isContentAlwaysEmpty(HttpMessage request) {
    HttpHeaders headers = request.headers();
    return headers.contains(HttpHeaderNames.SEC_WEBSOCKET_KEY1)
        && !headers.contains(HttpHeaderNames.CONTENT_LENGTH)
        && !headers.contains(HttpHeaderNames.TRANSFER_ENCODING);
  }

  @Override
  protected HttpMessage createInvalidMessage() {
    return unreadable();
  }

  /** Stands in for a head that did not come in time. */
  static HttpRequest tooSlow() {
    HttpRequest head = unreadable();
    Refusal why = new Refusal(HttpResponseStatus.REQUEST_TIMEOUT, "the head came too slowly");
    head.setDecoderResult(DecoderResult.failure(why));
    return head;
  }

  private static HttpRequest unreadable() {
    return new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.valueOf("-"), "-");
  }

  static void check(HttpRequest head) throws Refusal {
    if (head.decoderResult().isSuccess()) {
      return;
    }
    Throwable cause = head.decoderResult().cause();
    if (cause instanceof Refusal refusal) {
      throw refusal;
    } else if (cause instanceof TooLongHttpLineException) {
      throw new Refusal(
          HttpResponseStatus.REQUEST_URI_TOO_LONG, "the limit is " + MAX_LINE_BYTES + " bytes");
    } else if (cause instanceof TooLongHttpHeaderException) {
      throw new Refusal(
          HttpResponseStatus.REQUEST_HEADER_FIELDS_TOO_LARGE,
          "the limit is " + MAX_HEADER_BYTES + " bytes");
    }
    throw Refusal.bad("the head is malformed, or the length of the body is ambiguous");
  }
}
