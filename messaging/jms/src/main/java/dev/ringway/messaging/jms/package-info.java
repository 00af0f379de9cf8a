/**
 * Artemis and ActiveMQ Classic, through Jakarta Messaging.
 *
 * <p>{@code JmsBroker} is the common part. {@code JmsSender} commits sends in batches, so that they
 * share a sync. {@code JmsReceiver} keeps order per key with message groups, and has {@code Peers}
 * share them out again when a consumer joins. What the standard leaves open (creating and measuring
 * queues, acknowledging one message, prefetch) is a {@code Vendor}'s. {@code EmbeddedArtemis} runs
 * the default broker.
 */
@NullMarked
package dev.ringway.messaging.jms;

import org.jspecify.annotations.NullMarked;
