package dev.ringway.messaging.jms;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.ringway.messaging.BrokerFullException;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.spi.BrokerUrl;
import dev.ringway.messaging.spi.Daemons;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Opens connections, bounds blocking calls, and turns their failures into Ringway's. */
final class Connector implements AutoCloseable {
  private static final ThreadFactory DAEMONS = Daemons.named("ringway-messaging-jms");

  final Vendor vendor;
  final ExecutorService threads = Executors.newCachedThreadPool(DAEMONS);

  private final BrokerUrl url;
  private final Duration timeout;
  private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, DAEMONS);
  private volatile int lastGood;

  interface Call<T> {
    T run() throws JMSException;
  }

  interface Action {
    void run() throws JMSException;
  }

  Connector(Vendor vendor, BrokerUrl url, Duration timeout) {
    this.vendor = vendor;
    this.url = url;
    this.timeout = timeout;
    timer.setRemoveOnCancelPolicy(true);
  }

  /** Returns a started connection to the first address that answers. */
  Connection connect(boolean paced) {
    List<ConnectionFactory> factories = vendor.factories(paced);
    int first = lastGood;
    for (int tried = 1; ; tried++) {
      int index = (first + tried - 1) % factories.size();
      try {
        Connection connection = inTime(() -> start(factories.get(index)));
        lastGood = index;
        return connection;
      } catch (MessagingException failure) {
        if (tried == factories.size()) {
          throw failure;
        }
      }
    }
  }

  private Connection start(ConnectionFactory factory) throws JMSException {
    Connection connection = factory.createConnection();
    try {
      connection.start();
      return connection;
    } catch (JMSException | RuntimeException failure) {
      Jms.closeQuietly(connection);
      throw failure;
    }
  }

  /** Interrupts a call at the timeout, since the clients would wait for ever for a full broker. */
  <T> T inTime(Call<T> call) {
    Alarm alarm = new Alarm(Thread.currentThread());
    Future<?> scheduled;
    try {
      scheduled = timer.schedule(alarm::ring, timeout.toNanos(), NANOSECONDS);
    } catch (RejectedExecutionException closed) {
      throw new MessagingException("the connection to " + url + " was closed", closed);
    }
    try {
      return call.run();
    } catch (JMSException | RuntimeException failure) {
      throw alarm.stop()
          ? new MessagingException(
              "%s did not answer within %s ms; it is down, overloaded or full"
                  .formatted(url, timeout.toMillis()),
              failure)
          : translate(failure);
    } finally {
      scheduled.cancel(false);
      alarm.stop();
    }
  }

  void runInTime(Action action) {
    inTime(
        () -> {
          action.run();
          return true;
        });
  }

  void disconnect(@Nullable Connection connection) {
    try {
      runInTime(() -> Jms.closeQuietly(connection));
    } catch (MessagingException closed) {
      Jms.closeQuietly(connection);
    }
  }

  MessagingException translate(Exception failure) {
    if (failure instanceof MessagingException known) {
      return known;
    }
    Throwable cause = failure;
    while (!vendor.isFull(cause) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    String reason = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    return vendor.isFull(cause)
        ? new BrokerFullException(
            "%s is full; add consumers or give it more room (%s)".formatted(url, reason))
        : new MessagingException("cannot use %s (%s)".formatted(url, reason), failure);
  }

  @Override
  public void close() {
    timer.shutdownNow();
    vendor.close();
  }

  /** Interrupts a thread, and takes that back once its call has ended. */
  private static final class Alarm {
    private final Thread thread;
    private boolean stopped;
    private boolean rang;

    Alarm(Thread thread) {
      this.thread = thread;
    }

    synchronized void ring() {
      if (!stopped) {
        rang = true;
        thread.interrupt();
      }
    }

    synchronized boolean stop() {
      stopped = true;
      if (rang) {
        boolean unused = Thread.interrupted();
      }
      return rang;
    }
  }
}
