package dev.ringway.messaging;

/** Publish and subscribe: each subscription gets every event that is sent after its creation. */
public interface Topic<T> extends MessageTarget<T> {
  /** Returns a subscription, which is named like a queue. It keeps events while nobody consumes. */
  MessageSource<T> subscription(String name);
}
