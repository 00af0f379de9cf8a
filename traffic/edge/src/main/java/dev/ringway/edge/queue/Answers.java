package dev.ringway.edge.queue;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.edge.http.Pages;
import dev.ringway.edge.http.ResponseSink;
import dev.ringway.transport.Loop;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/** The responses of a queue route. No cache may keep any of them. */
final class Answers {
  private static final String JSON = "application/json";

  private Answers() {}

  static void submission(Loop loop, ResponseSink response, CompletionStage<String> resultUrl) {
    when(
        resultUrl,
        loop,
        response,
        "the queue is full or out of reach",
        url -> {
          // A route's path is printable ASCII, of which JSON escapes these two.
          String text = url.replace("\\", "\\\\").replace("\"", "\\\"");
          accepted(
              response,
              retrySoon().set(HttpHeaderNames.LOCATION, url),
              "{\"status\":\"queued\",\"result\":\"%s\"}\n".formatted(text));
        });
  }

  static void progress(
      Loop loop, ResponseSink response, CompletionStage<RequestQueue.Progress> lookup) {
    when(
        lookup,
        loop,
        response,
        "the results are out of reach",
        progress -> {
          if (progress instanceof RequestQueue.Answered result) {
            HttpResponseStatus status = HttpResponseStatus.valueOf(result.status());
            send(response, status, new DefaultHttpHeaders(), result.contentType(), result.body());
          } else if (progress instanceof RequestQueue.Waiting) {
            accepted(response, retrySoon(), "{\"status\":\"queued\"}\n");
          } else {
            Pages.send(
                response, HttpResponseStatus.NOT_FOUND, "this result is unknown or has expired");
          }
        });
  }

  static void unavailable(ResponseSink response, String cause) {
    Pages.send(
        response, HttpResponseStatus.SERVICE_UNAVAILABLE, retrySoon(), cause + "; try again later");
  }

  private static <T> void when(
      CompletionStage<T> outcome,
      Loop loop,
      ResponseSink response,
      String causeOfFailure,
      Consumer<T> answer) {
    outcome.whenCompleteAsync(
        (value, failure) -> {
          if (failure == null) {
            answer.accept(value);
          } else {
            unavailable(response, causeOfFailure);
          }
        },
        loop);
  }

  private static HttpHeaders retrySoon() {
    return new DefaultHttpHeaders().setInt(HttpHeaderNames.RETRY_AFTER, 1);
  }

  private static void accepted(ResponseSink response, HttpHeaders headers, String json) {
    send(response, HttpResponseStatus.ACCEPTED, headers, JSON, json.getBytes(US_ASCII));
  }

  private static void send(
      ResponseSink response,
      HttpResponseStatus status,
      HttpHeaders headers,
      String contentType,
      byte[] body) {
    headers
        .set(HttpHeaderNames.DATE, Pages.now())
        .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE)
        .set("x-content-type-options", "nosniff")
        // A page's links would otherwise carry the ticket to other sites.
        .set("referrer-policy", "no-referrer");
    if (!status.equals(HttpResponseStatus.NO_CONTENT)) {
      headers
          .set(HttpHeaderNames.CONTENT_TYPE, contentType)
          .setInt(HttpHeaderNames.CONTENT_LENGTH, body.length);
    }
    response.head(status, headers);
    response.chunk(Unpooled.wrappedBuffer(body));
    response.end(EmptyHttpHeaders.INSTANCE);
  }
}
