package dev.ringway.edge.http;

/** What a client sends after the head. It waits until it is asked for, and can be had once. */
public interface Body {
  void sendTo(BodySink sink);
}
