package dev.ringway.messaging.kafka;

import static dev.ringway.brokers.SharedBrokers.kafka;
import static dev.ringway.brokers.Waits.PATIENCE;
import static dev.ringway.brokers.Waits.await;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.brokers.BrokerKind;
import dev.ringway.brokers.SharedBrokers;
import dev.ringway.brokers.SharesBroker;
import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.MessageConsumer;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.MessageSource;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.Topic;
import dev.ringway.messaging.spi.BrokerUrl;
import dev.ringway.messaging.spi.Destination;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Kafka keeps what is not handled, and only that. */
@SharesBroker(BrokerKind.KAFKA)
class KafkaRetentionTest {
  private final String name = SharedBrokers.newName();
  private final String url = kafka().url() + "?partitions=2";
  private final Messaging messaging = Messaging.builder(url).timeout(PATIENCE).build();
  private final Clients clients = new Clients(new KafkaSettings(BrokerUrl.parse(url), PATIENCE));
  private final Topics topics = new Topics(clients);

  @AfterEach
  void close() {
    messaging.close();
    clients.close();
  }

  @Test
  void aLoneBrokersTopicIsWrittenToDiskAndNeverExpires() {
    messaging.queue(name, Codecs.text()).create();

    ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, "ringway.queue." + name);
    Config config = Clients.await(clients.admin().describeConfigs(List.of(topic)).all()).get(topic);
    assertThat(config.get("flush.messages").value()).isEqualTo("1");
    assertThat(config.get("retention.ms").value()).isEqualTo("-1");
  }

  @Test
  void aQueueKeepsOnlyWhatIsNotHandled() {
    MessageQueue<String> queue = messaging.queue(name, Codecs.text());
    queue.send("key", "handled").join();
    assertThat(keptAfterTrimming(Destination.queue(name))).isEqualTo(1);
    assertThat(take(queue, "handled")).containsExactly("handled");
    queue.send("key", "waiting").join();

    assertThat(keptAfterTrimming(Destination.queue(name))).isEqualTo(1);

    assertThat(take(queue, "waiting")).containsExactly("waiting");
  }

  @Test
  void aSubscriptionWhoseGroupKafkaHasForgottenLosesNoEvent() {
    Topic<String> topic = messaging.topic(name, Codecs.text());
    topic.subscription("busy").create();
    topic.subscription("idle").create();
    topic.send("event").join();
    take(topic.subscription("busy"), "event");
    String idleGroup = Destination.subscription(name, "idle").qualifiedName();
    Clients.await(clients.admin().deleteConsumerGroups(List.of(idleGroup)).all());

    assertThat(keptAfterTrimming(Destination.topic(name))).isEqualTo(1);

    assertThat(take(topic.subscription("idle"), "event")).containsExactly("event");
    assertThat(keptAfterTrimming(Destination.topic(name))).isZero();
  }

  @Test
  void aLoginThatCannotSeeTheSubscriptionsDeletesNoEvent() {
    Topic<String> topic = messaging.topic(name, Codecs.text());
    topic.subscription("hidden").create();
    topic.send("event").join();
    AclBinding hide =
        new AclBinding(
            new ResourcePattern(
                ResourceType.TOPIC, "ringway.subscription." + name + ".", PatternType.PREFIXED),
            new AccessControlEntry("User:*", "*", AclOperation.ALL, AclPermissionType.DENY));
    Clients.await(clients.admin().createAcls(List.of(hide)).all());
    await().until(() -> !topics.sources().contains(Destination.subscription(name, "hidden")));

    assertThat(keptAfterTrimming(Destination.topic(name))).isEqualTo(1);
  }

  @Test
  void aCommitBeyondTheEndOfTheLogSkipsNothing() {
    MessageQueue<String> queue = messaging.queue(name, Codecs.text());
    queue.send("key", "kept").join();
    Destination source = Destination.queue(name);
    var beyond =
        topics.partitionsOf(source).stream()
            .collect(toMap(partition -> partition, partition -> new OffsetAndMetadata(1000)));
    Clients.await(clients.admin().alterConsumerGroupOffsets(source.qualifiedName(), beyond).all());

    assertThat(keptAfterTrimming(source)).isEqualTo(1);

    assertThat(take(queue, "kept")).containsExactly("kept");
  }

  private List<String> take(MessageSource<String> source, String last) {
    List<String> handled = new CopyOnWriteArrayList<>();
    try (MessageConsumer consumer = source.consume(message -> handled.add(message.value()))) {
      await().until(() -> handled.contains(last));
    }
    return handled;
  }

  private long keptAfterTrimming(Destination target) {
    Trimmer trimmer = new Trimmer(clients, topics);
    trimmer.watch(target);
    long before = kept(target);
    trimmer.run();
    if (target.kind() == Destination.Kind.TOPIC) {
      assertThat(kept(target)).isEqualTo(before);
      trimmer.run();
    }
    return kept(target);
  }

  private long kept(Destination target) {
    List<TopicPartition> partitions = topics.partitionsOf(target);
    return topics.ends(partitions).values().stream().mapToLong(end -> end).sum()
        - topics.starts(partitions).values().stream().mapToLong(start -> start).sum();
  }
}
