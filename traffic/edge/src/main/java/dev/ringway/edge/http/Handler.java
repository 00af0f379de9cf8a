package dev.ringway.edge.http;

/** Answers requests. It is called on many loops at once, and never blocks. */
public interface Handler {
  /** Starts the answer, which may be complete when this returns. */
  void handle(Request request, ResponseSink response);
}
