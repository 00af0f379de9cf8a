/**
 * Messaging on RabbitMQ, for {@code rabbitmq://} URLs. Applications use only {@code
 * dev.ringway.messaging}.
 *
 * <p>It uses RabbitMQ's AMQP client, and not the Jakarta Messaging client that is built on it. That
 * one lets the broker drop a message that has no queue and still confirms it, keeps quiet when the
 * broker ends a consumer, and cancels a consumer before it returns its messages, so that the next
 * consumer gets later ones first.
 *
 * <p>{@code RabbitCluster} joins the parts. RabbitMQ has no message groups, so {@code Topology}
 * gives each queue or subscription a fixed number of partitions, each a queue with one active
 * consumer. A {@code Publisher} picks one by the key. The {@code Members} of a source tell each
 * other of themselves by {@code Notices}, and each {@code SharedReceiver} runs a {@code
 * PartitionConsumer} for its share. {@code Stores} keeps dead letters.
 */
@NullMarked
package dev.ringway.messaging.rabbitmq;

import org.jspecify.annotations.NullMarked;
