package dev.ringway.messaging.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.DeadLetter;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.MessagingAdmin;
import dev.ringway.messaging.MessagingBuilder;
import dev.ringway.messaging.MessagingStats;
import dev.ringway.messaging.RetryPolicy;
import dev.ringway.messaging.Topic;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.awaitility.core.ThrowingRunnable;
import org.jspecify.annotations.Nullable;

/** One test's connections, under a name that no other test uses. */
public final class Rig implements AutoCloseable {
  /** Long enough for a heavily loaded machine. No test that passes waits it out. */
  public static final Duration PATIENCE = Duration.ofSeconds(60);

  /** Longer than any test. */
  public static final Duration NEVER = Duration.ofHours(1);

  private static final AtomicInteger NAMES = new AtomicInteger();

  private final String name = "case" + NAMES.incrementAndGet();
  private final Supplier<String> url;
  private final Deque<Runnable> cleanUp = new ArrayDeque<>();
  private @Nullable Messaging shared;

  Rig(Supplier<String> url) {
    this.url = url;
  }

  public String name() {
    return name;
  }

  public MessagingBuilder builder() {
    return Messaging.builder(url.get()).timeout(PATIENCE);
  }

  /** Opens another connection, as another process would. */
  public Messaging connect(MessagingBuilder builder) {
    Messaging messaging = builder.build();
    atEnd(messaging::close);
    return messaging;
  }

  public synchronized Messaging messaging() {
    if (shared == null) {
      shared = connect(builder());
    }
    return shared;
  }

  public MessageQueue<String> queue() {
    return queueOn(messaging());
  }

  public MessageQueue<String> queueOn(Messaging messaging) {
    return messaging.queue(name, Codecs.text());
  }

  public Topic<String> topic() {
    return messaging().topic(name, Codecs.text());
  }

  public MessagingAdmin admin() {
    return messaging().admin();
  }

  public MessagingStats stats() {
    return messaging().stats().stream()
        .filter(each -> each.name().equals(name))
        .findAny()
        .orElseThrow();
  }

  /** Returns a latch for handlers to wait at, which opens at the test's end at the latest. */
  public CountDownLatch gate() {
    CountDownLatch gate = new CountDownLatch(1);
    messaging();
    atEnd(gate::countDown);
    return gate;
  }

  /** Runs before all that was registered earlier. */
  public synchronized void atEnd(Runnable step) {
    cleanUp.push(step);
  }

  public void awaitEmpty(String source) {
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(250))
        .pollInSameThread()
        .untilAsserted(() -> assertThat(admin().status(source).depth()).isZero());
  }

  /** Waits until the source has just that many dead letters, and returns them. */
  public List<DeadLetter> awaitDeadLetters(String source, int count) {
    return await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(250))
        .pollInSameThread()
        .until(() -> admin().deadLetters(source, count + 1), letters -> letters.size() == count);
  }

  public static void eventually(ThrowingRunnable assertion) {
    await().atMost(PATIENCE).pollInSameThread().untilAsserted(assertion);
  }

  public static RetryPolicy quickRetries(int attempts) {
    return new RetryPolicy(attempts, Duration.ofMillis(20), Duration.ofMillis(100));
  }

  public static List<String> numbers(int from, int to) {
    return IntStream.range(from, to).mapToObj(Integer::toString).toList();
  }

  /** Sends them all at once, and waits until the broker has them. */
  public static void sendAll(List<String> values, Function<String, CompletableFuture<?>> send) {
    values.stream().map(send).toList().forEach(CompletableFuture::join);
  }

  @Override
  public void close() {
    cleanUp.forEach(Runnable::run);
  }
}
