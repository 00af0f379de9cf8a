package dev.ringway.messaging;

/** Handles one message, and returns the result for a sender that asked for one. */
@FunctionalInterface
public interface ReplyingHandler<T, R> {
  R handle(Message<T> message) throws Exception;
}
