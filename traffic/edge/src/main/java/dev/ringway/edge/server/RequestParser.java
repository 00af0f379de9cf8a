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
  private boolean starved;

  RequestParser() {
    super(Parser.strict());
  }

  @Override
  public void parse(ChannelHandlerContext context, ByteBuf input, List<Object> messages)
      throws Exception {
    decode(context, input, messages);
    starved = messages.isEmpty();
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
