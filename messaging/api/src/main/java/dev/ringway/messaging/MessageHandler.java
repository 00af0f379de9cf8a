package dev.ringway.messaging;

/** Handles one message. Returning acknowledges it, and throwing has it retried. */
@FunctionalInterface
public interface MessageHandler<T> {
  void handle(Message<T> message) throws Exception;
}
