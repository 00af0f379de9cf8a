package dev.ringway.edge.queue;

import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Pages;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Queues each POST, and answers a GET of the URL that it gave for the result. */
public final class QueueingHandler implements Handler {
  /** For the requests that are being read, or wait for the broker. */
  private static final int MEMORY_BYTES = 64 << 20;

  /** The ticket is in the query, which the access log leaves out. */
  private static final String RESULT_QUERY = "?result=";

  private static final Pattern TICKET =
      Pattern.compile("[^?]*" + Pattern.quote(RESULT_QUERY) + "([\\w-]{1,64})(&.*)?");

  private final QueueSettings settings;
  private final RequestQueue queue;
  private final String resultUrlStart;
  private final Semaphore memory = new Semaphore(MEMORY_BYTES);

  /** Result URLs are relative and have the route's path, so they lead to any edge. */
  public QueueingHandler(String routePath, QueueSettings settings, RequestQueue queue) {
    this.settings = settings;
    this.queue = queue;
    resultUrlStart = (routePath.isEmpty() ? "/" : routePath) + RESULT_QUERY;
  }

  @Override
  public void handle(Request request, ResponseSink response) {
    HttpMethod method = request.method();
    Matcher ticket = TICKET.matcher(request.target());
    if (method.equals(HttpMethod.POST)) {
      new Submission(request, response, settings, memory, this::submit).start();
    } else if (!ticket.matches()) {
      refuseMethod(response, "POST", "this route takes a POST, and gives a URL for its result");
    } else if (method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD)) {
      Answers.progress(request.loop(), response, queue.progressOf(ticket.group(1)));
    } else {
      refuseMethod(response, "GET, HEAD", "a result can only be read");
    }
  }

  private CompletionStage<String> submit(RequestQueue.Posted request) {
    return queue.submit(request).thenApply(ticket -> resultUrlStart + ticket);
  }

  private static void refuseMethod(ResponseSink response, String allowed, String explanation) {
    Pages.send(
        response,
        HttpResponseStatus.METHOD_NOT_ALLOWED,
        new DefaultHttpHeaders().set(HttpHeaderNames.ALLOW, allowed),
        explanation);
  }
}
