/**
 * Messaging on Kafka, for {@code kafka://} URLs. Applications use only {@code
 * dev.ringway.messaging}.
 *
 * <p>{@code KafkaCluster} joins the parts. A queue or topic is a Kafka topic, which {@code Topics}
 * creates and {@code TopicWriter} writes. A queue's consumers, or a subscription's, are a consumer
 * group of {@code GroupReceiver}s. They finish messages out of order, so each commit carries the
 * {@code DoneOffsets} beyond the committed one. Nothing expires by age: {@code Trimmer} deletes
 * what every group has handled. {@code Stores} keeps dead letters.
 */
@NullMarked
package dev.ringway.messaging.kafka;

import org.jspecify.annotations.NullMarked;
