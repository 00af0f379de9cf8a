package dev.ringway.messaging;

/** Point to point: many producers, and consumers that compete for the messages. */
public interface MessageQueue<T> extends MessageTarget<T>, MessageSource<T> {}
