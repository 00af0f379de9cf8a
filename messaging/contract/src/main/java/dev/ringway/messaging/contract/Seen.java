package dev.ringway.messaging.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.messaging.Message;
import dev.ringway.messaging.MessageHandler;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A handler that keeps what it is given. */
public final class Seen implements MessageHandler<String> {
  private final Collection<Message<String>> messages = new ConcurrentLinkedQueue<>();

  @Override
  public void handle(Message<String> message) {
    messages.add(message);
  }

  public List<Message<String>> messages() {
    return List.copyOf(messages);
  }

  public List<String> values() {
    return messages.stream().map(Message::value).toList();
  }

  public List<String> valuesOf(String key) {
    return messages.stream().filter(each -> key.equals(each.key())).map(Message::value).toList();
  }

  /** Waits for at least that many, and returns the values. */
  public List<String> awaitValues(int count) {
    Rig.eventually(() -> assertThat(messages.size()).isGreaterThanOrEqualTo(count));
    return values();
  }
}
