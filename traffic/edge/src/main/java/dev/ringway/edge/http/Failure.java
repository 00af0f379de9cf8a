package dev.ringway.edge.http;

import io.netty.handler.codec.http.HttpResponseStatus;

/**
 * Why a stream broke off.
 *
 * @param detail for the log; a client is never shown it
 */
public record Failure(Kind kind, String detail) {
  /** What is known of the request's fate, and what a client is told if no head has gone yet. */
  @SuppressWarnings("ImmutableEnumChecker") // a status never changes
  public enum Kind {
    /** No backend could take the request, so none has seen it. */
    NO_BACKEND(HttpResponseStatus.SERVICE_UNAVAILABLE, "no backend can take the request now"),
    /** No byte of the request left this process. */
    NEVER_SENT(HttpResponseStatus.BAD_GATEWAY, "the backend cannot be reached"),
    /** The backend may have acted on the request, but its response is missing or broken. */
    PERHAPS_SENT(HttpResponseStatus.BAD_GATEWAY, "the backend's response is missing or broken"),
    /** The backend may have acted on the request, and fell silent. */
    TIMED_OUT(HttpResponseStatus.GATEWAY_TIMEOUT, "the backend did not answer in time"),
    /** The client's body was cut off, malformed or too slow. */
    CLIENT(HttpResponseStatus.BAD_REQUEST, "the request's body is incomplete"),
    /** The edge itself could not go on. */
    INTERNAL(HttpResponseStatus.INTERNAL_SERVER_ERROR, "the edge failed; see its log");

    private final HttpResponseStatus status;
    private final String explanation;

    Kind(HttpResponseStatus status, String explanation) {
      this.status = status;
      this.explanation = explanation;
    }

    public HttpResponseStatus status() {
      return status;
    }

    public String explanation() {
      return explanation;
    }

    public Failure because(String detail) {
      return new Failure(this, detail);
    }
  }
}
