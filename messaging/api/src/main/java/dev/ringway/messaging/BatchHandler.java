package dev.ringway.messaging;

import java.util.List;

/**
 * Handles several messages at once. Those with the same key are in order, and no other batch has
 * that key meanwhile. If it throws, each message is retried in a batch of its own.
 */
@FunctionalInterface
public interface BatchHandler<T> {
  void handle(List<Message<T>> batch) throws Exception;
}
