package dev.ringway.edge.server;

import io.netty.handler.codec.http.HttpResponseStatus;

/** A request that no handler may see. The message is for the client. */
final class Refusal extends Exception {
  private final transient HttpResponseStatus status;

  Refusal(HttpResponseStatus status, String explanation) {
    super(explanation, null, false, /* writableStackTrace= */ false);
    this.status = status;
  }

  static Refusal bad(String explanation) {
    return new Refusal(HttpResponseStatus.BAD_REQUEST, explanation);
  }

  HttpResponseStatus status() {
    return status;
  }
}
