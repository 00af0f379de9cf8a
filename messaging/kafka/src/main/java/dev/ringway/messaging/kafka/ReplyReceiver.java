package dev.ringway.messaging.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.messaging.spi.Delivery;
import dev.ringway.messaging.spi.Destination;
import dev.ringway.messaging.spi.Receiver;
import dev.ringway.messaging.spi.Reply;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Utils;

/**
 * Reads one connection's replies. They share a topic with everyone's, under the connection's name
 * as their key, since a topic of its own would outlast a crash.
 */
final class ReplyReceiver implements Receiver {
  private final Clients clients;
  private final byte[] key;
  private final Consumer<byte[], byte[]> consumer;
  private final Deque<Delivery> fetched = new ArrayDeque<>();

  ReplyReceiver(Clients clients, Topics topics, Destination replies) {
    this.clients = clients;
    key = replies.name().getBytes(UTF_8);
    List<TopicPartition> all = topics.create(replies);
    // The producer's own choice for this key.
    TopicPartition own = all.get(Utils.toPositive(Utils.murmur2(key)) % all.size());
    Map<TopicPartition, Long> end = topics.ends(List.of(own));
    consumer = Clients.newConsumer(clients.settings().reader());
    consumer.assign(end.keySet());
    end.forEach(consumer::seek);
  }

  @Override
  public List<Delivery> poll(int max, Duration wait) {
    if (fetched.isEmpty()) {
      for (ConsumerRecord<byte[], byte[]> record : clients.call(() -> consumer.poll(wait))) {
        if (Arrays.equals(record.key(), key) && record.value() != null) {
          fetched.add(new Reply(record.value()));
        }
      }
    }
    List<Delivery> taken = new ArrayList<>();
    while (taken.size() < max && !fetched.isEmpty()) {
      taken.add(fetched.remove());
    }
    return taken;
  }

  @Override
  public void close() {
    clients.run(consumer::close);
  }
}
