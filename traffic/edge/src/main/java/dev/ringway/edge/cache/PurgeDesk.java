package dev.ringway.edge.cache;

import static io.netty.handler.codec.http.HttpHeaderNames.AUTHORIZATION;
import static io.netty.handler.codec.http.HttpHeaderNames.CACHE_CONTROL;
import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_LENGTH;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Pages;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import dev.ringway.transport.Loop;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.time.Duration;

/** Where child edges hand in purges, with POST, and poll for them, with GET. */
record PurgeDesk(PurgeRelay relay) implements Handler {
  private static final long LONGEST_MILLIS = Duration.ofDays(36_500).toMillis();

  @Override
  public void handle(Request request, ResponseSink response) {
    HttpHeaders headers = request.headers();
    if (!relay.admits(headers.get(AUTHORIZATION, ""))) {
      Pages.send(
          response, HttpResponseStatus.FORBIDDEN, "this path is for edges with the layers' secret");
    } else if (request.method().equals(HttpMethod.POST)) {
      handIn(request, response);
    } else {
      String position = headers.get(ParentLink.POSITION, "");
      long childMillis =
          FieldLists.number(headers.get(ParentLink.CHILD_MILLIS, "0"), LONGEST_MILLIS);
      relay.loop().execute(() -> poll(position, childMillis, request.loop(), response));
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It does not fail.
  private void handIn(Request request, ResponseSink response) {
    PurgeOrder order;
    try {
      order = PurgeOrder.parse(request.headers().get(ParentLink.ORDER, ""));
    } catch (IllegalArgumentException unreadable) {
      Pages.send(response, HttpResponseStatus.BAD_REQUEST, "the purge cannot be read");
      return;
    }
    String trail = request.headers().get(ParentLink.TRAIL, "");
    relay
        .handIn(order, trail)
        .thenAcceptAsync(problems -> answer(response, String.join("\n", problems)), request.loop());
  }

  private void poll(String position, long childMillis, Loop loop, ResponseSink response) {
    if (!relay.poll(position, childMillis, news -> loop.execute(() -> answer(response, news)))) {
      loop.execute(
          () -> Pages.send(response, HttpResponseStatus.SERVICE_UNAVAILABLE, "poll again later"));
    }
  }

  private static void answer(ResponseSink response, String text) {
    byte[] body = text.getBytes(ISO_8859_1);
    response.head(
        HttpResponseStatus.OK,
        new DefaultHttpHeaders()
            .set(CACHE_CONTROL, HttpHeaderValues.NO_STORE)
            .set(CONTENT_LENGTH, body.length));
    response.chunk(Unpooled.wrappedBuffer(body));
    response.end(EmptyHttpHeaders.INSTANCE);
  }
}
