/**
 * Queues, topics and result callbacks on a real broker.
 *
 * <p>{@link dev.ringway.messaging.Messaging} is the way in. It hands out a {@link
 * dev.ringway.messaging.MessageQueue} or a {@link dev.ringway.messaging.Topic}. Messages are sent
 * to a {@link dev.ringway.messaging.MessageTarget} (a queue or a topic) and consumed from a {@link
 * dev.ringway.messaging.MessageSource} (a queue or a topic's subscription). {@link
 * dev.ringway.messaging.MessagingAdmin} shows and repairs them.
 *
 * <p>The package {@code engine} holds all behaviour, and {@code spi} what it needs of a broker.
 */
@NullMarked
package dev.ringway.messaging;

import org.jspecify.annotations.NullMarked;
