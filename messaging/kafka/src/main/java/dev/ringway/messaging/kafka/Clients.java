package dev.ringway.messaging.kafka;

import dev.ringway.messaging.MessagingException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Kafka's clients. Each is made at its first use, since that fails while no name resolves. */
final class Clients implements AutoCloseable {
  private final KafkaSettings settings;
  private @Nullable Admin admin;
  private @Nullable Producer<byte[], byte[]> producer;
  private boolean closed;

  Clients(KafkaSettings settings) {
    this.settings = settings;
  }

  KafkaSettings settings() {
    return settings;
  }

  synchronized Admin admin() {
    requireOpen();
    if (admin == null) {
      admin = Admin.create(settings.admin());
    }
    return admin;
  }

  synchronized Producer<byte[], byte[]> producer() {
    requireOpen();
    if (producer == null) {
      ByteArraySerializer bytes = new ByteArraySerializer();
      producer = new KafkaProducer<>(settings.producer(), bytes, bytes);
    }
    return producer;
  }

  static Consumer<byte[], byte[]> newConsumer(Map<String, Object> settings) {
    return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  /** Waits for a request, which the client itself times out. */
  @SuppressWarnings("UnusedException") // Only the cause says anything.
  static <T> T await(Future<T> request) {
    try {
      return request.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof KafkaException known ? known : new KafkaException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new KafkaException("interrupted", e);
    }
  }

  /** Runs calls to Kafka, and gives their failure the API's type. */
  <T> T call(Supplier<T> calls) {
    try {
      return calls.get();
    } catch (KafkaException e) {
      throw explain(e);
    }
  }

  void run(Runnable calls) {
    try {
      calls.run();
    } catch (KafkaException e) {
      throw explain(e);
    }
  }

  MessagingException explain(Exception failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String what;
    if (failure instanceof SslAuthenticationException) {
      what = "failed the TLS handshake; check the URL's host and ca";
    } else if (failure instanceof AuthenticationException) {
      what = "refused the login; check the URL's user, password and sasl";
    } else if (failure instanceof TimeoutException) {
      what = "did not answer in time; check that it runs, and whether it wants TLS or a login";
    } else {
      what = "failed";
    }
    return new MessagingException(
        "%s %s (%s)".formatted(settings, what, root.getMessage()), failure);
  }

  private void requireOpen() {
    if (closed) {
      throw new KafkaException("the connection is closed");
    }
  }

  @Override
  public void close() {
    Admin openAdmin;
    Producer<byte[], byte[]> openProducer;
    synchronized (this) {
      closed = true;
      openAdmin = admin;
      openProducer = producer;
    }
    // The engine has waited for the sends already.
    if (openProducer != null) {
      openProducer.close(Duration.ZERO);
    }
    if (openAdmin != null) {
      openAdmin.close(Duration.ZERO);
    }
  }
}
