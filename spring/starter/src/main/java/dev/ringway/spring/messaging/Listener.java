package dev.ringway.spring.messaging;

import static java.util.Objects.requireNonNullElse;

import dev.ringway.client.codec.Codec;
import dev.ringway.messaging.BatchHandler;
import dev.ringway.messaging.ConsumerBuilder;
import dev.ringway.messaging.Message;
import dev.ringway.messaging.MessageConsumer;
import dev.ringway.messaging.MessageSource;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.PermanentFailureException;
import dev.ringway.messaging.ReplyingHandler;
import dev.ringway.messaging.RetryPolicy;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.util.ClassUtils;

/** An annotated method whose settings are checked, and from which consumers can be started. */
final class Listener {
  private static final List<String> NEEDED_FOR_ONCE =
      List.of("dev.ringway.messaging.jdbc.Inbox", "org.springframework.jdbc.core.JdbcTemplate");

  final String source;

  private final ConfigurableListableBeanFactory beans;
  private final RingwayListener settings;
  private final ListenerMethod method;
  private final Supplier<MessageConsumer> starter;

  /** Throws an {@link IllegalArgumentException} with the fix, if something will not do. */
  Listener(
      ConfigurableListableBeanFactory beans,
      Messaging messaging,
      Object bean,
      Class<?> type,
      Method annotated,
      RingwayListener settings) {
    this.beans = beans;
    this.settings = settings;
    method = new ListenerMethod(bean, type, annotated, text(settings.batch()).isPresent());
    MessageSource<Object> from = sourceIn(messaging);
    source = from.name();
    ConsumerBuilder<Object> consumer = from.consumer().retry(retryPolicy());
    parsed("concurrency", settings.concurrency(), Integer::valueOf)
        .ifPresent(consumer::concurrency);
    parsed("rate", settings.rate(), Double::valueOf).ifPresent(consumer::rate);
    starter = starterOf(consumer, settings.once() ? onceHandlers() : null);
  }

  MessageConsumer start() {
    return starter.get();
  }

  private Supplier<MessageConsumer> starterOf(
      ConsumerBuilder<Object> consumer, @Nullable OnceHandlers once) {
    if (method.resultType != null) {
      Codec<Object> results = TypeCodecs.of(method.resultType);
      ReplyingHandler<Object, Object> replier =
          once == null ? this::reply : once.replying(results, this::reply);
      return () -> consumer.startReplying(results, replier);
    }
    BatchHandler<Object> handler = once == null ? method::call : once.handling(method::call);
    Optional<Integer> batch = parsed("batch", settings.batch(), Integer::valueOf);
    if (batch.isEmpty()) {
      return () -> consumer.start(message -> handler.handle(List.of(message)));
    }
    Duration wait = duration("batchWait", settings.batchWait()).orElse(Duration.ZERO);
    return () -> consumer.startBatches(batch.get(), wait, handler);
  }

  private Object reply(Message<Object> message) throws Exception {
    Object result = method.call(List.of(message));
    if (result == null) {
      throw new PermanentFailureException("the listener returned null; return a result, or void");
    }
    return result;
  }

  private MessageSource<Object> sourceIn(Messaging messaging) {
    Optional<String> queue = text(settings.queue());
    Optional<String> topic = text(settings.topic());
    Optional<String> subscription = text(settings.subscription());
    if (queue.isPresent() && topic.isEmpty() && subscription.isEmpty()) {
      return messaging.queue(queue.get(), codec());
    } else if (queue.isEmpty() && topic.isPresent() && subscription.isPresent()) {
      return messaging.topic(topic.get(), codec()).subscription(subscription.get());
    }
    throw new IllegalArgumentException("give either a queue, or a topic and a subscription");
  }

  @SuppressWarnings("unchecked") // a wrong one fails each call of the method
  private Codec<Object> codec() {
    return text(settings.codec())
        .map(name -> (Codec<Object>) beans.getBean(name, Codec.class))
        .orElseGet(() -> TypeCodecs.of(method.valueType));
  }

  private RetryPolicy retryPolicy() {
    RetryPolicy usual = RetryPolicy.DEFAULT;
    Duration first = duration("retryDelay", settings.retryDelay()).orElse(usual.firstDelay());
    return new RetryPolicy(
        parsed("attempts", settings.attempts(), Integer::valueOf).orElse(usual.attempts()),
        first,
        Collections.max(List.of(first, usual.maxDelay())));
  }

  private OnceHandlers onceHandlers() {
    ClassLoader loader = beans.getBeanClassLoader();
    if (!NEEDED_FOR_ONCE.stream().allMatch(name -> ClassUtils.isPresent(name, loader))) {
      throw new IllegalArgumentException(
          "once needs the inbox; add the dependencies dev.ringway:ringway-messaging-jdbc and spring-boot-starter-jdbc");
    }
    return OnceHandlers.from(beans);
  }

  private Optional<Duration> duration(String attribute, String given) {
    return parsed(attribute, given, DurationStyle::detectAndParse);
  }

  private <T> Optional<T> parsed(String attribute, String given, Function<String, T> parser) {
    Optional<String> text = text(given);
    try {
      return text.map(parser);
    } catch (IllegalArgumentException unreadable) {
      throw new IllegalArgumentException(
          "%s is '%s'; write a number like 8, or a time like 200ms"
              .formatted(attribute, text.get()),
          unreadable);
    }
  }

  private Optional<String> text(String given) {
    String resolved = requireNonNullElse(beans.resolveEmbeddedValue(given), "").strip();
    return resolved.isEmpty() ? Optional.empty() : Optional.of(resolved);
  }
}
