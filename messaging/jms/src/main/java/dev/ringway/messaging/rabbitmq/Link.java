package dev.ringway.messaging.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.rabbitmq.client.Address;
import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import com.rabbitmq.client.SocketConfigurator;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.spi.BrokerUrl;
import dev.ringway.messaging.spi.Daemons;
import dev.ringway.messaging.spi.UrlOptions;
import java.io.IOException;
import java.net.Socket;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** One connection, which is opened again when it is next needed after a failure. */
final class Link implements AutoCloseable {
  /** Work with the broker. */
  interface Call<T> {
    T with(Channel channel) throws IOException;
  }

  private static final int HEARTBEAT_SECONDS = 10;
  private static final int GOODBYE_MILLIS = 1000;

  private final BrokerUrl url;
  private final String name;
  private final int timeoutMillis;
  private final List<Address> addresses;
  private final ConnectionFactory factory = new ConnectionFactory();
  private final ReentrantLock connecting = new ReentrantLock();
  private volatile @Nullable Connection connection;
  private volatile @Nullable Socket socket;
  private volatile @Nullable String blockedBy;
  private volatile boolean closed;

  Link(BrokerUrl url, Duration timeout, String name) {
    this.url = url;
    this.name = name;
    timeoutMillis = (int) Math.max(2, Math.min(timeout.toMillis(), Integer.MAX_VALUE));
    Optional<SSLContext> tls = new UrlOptions(url.options()).tls();
    SocketConfigurator noDelay = factory.getSocketConfigurator();
    factory.setSocketConfigurator(noDelay.andThen(opened -> socket = opened));
    tls.ifPresent(
        context -> {
          factory.useSslProtocol(context);
          factory.enableHostnameVerification();
        });
    addresses = url.addresses(factory.getPort()).stream().map(Address::parseAddress).toList();
    if (url.user() != null) {
      factory.setUsername(url.user());
      factory.setPassword(Objects.requireNonNullElse(url.password(), ""));
    }
    if (url.path().length() > 1) {
      factory.setVirtualHost(URLDecoder.decode(url.path().substring(1).replace("+", "%2B"), UTF_8));
    }
    // The client's own recovery forgets unconfirmed sends, and resumes consumers out of turn.
    factory.setAutomaticRecoveryEnabled(false);
    factory.setConnectionTimeout(timeoutMillis);
    factory.setHandshakeTimeout(timeoutMillis);
    factory.setChannelRpcTimeout(timeoutMillis);
    factory.setRequestedHeartbeat(HEARTBEAT_SECONDS);
    factory.setThreadFactory(Daemons.named(name));
  }

  /** Returns what the broker lacks, while it refuses to read from this connection. */
  Optional<String> blockedBy() {
    return Optional.ofNullable(blockedBy);
  }

  /** Does the work on a channel of its own, and closes that. */
  <T> T call(Call<T> work) {
    return open(
        channel -> {
          T result = work.with(channel);
          close(channel);
          return result;
        });
  }

  /** Does the work on a new channel, which stays open unless the work fails. */
  <T> T open(Call<T> work) {
    try {
      Channel channel =
          connected().openChannel().orElseThrow(() -> new IOException("no channel is left"));
      try {
        return work.with(channel);
      } catch (IOException | RuntimeException e) {
        // Closing would wait for a broker that has just failed to answer.
        Daemons.named(name).newThread(() -> close(channel)).start();
        throw e;
      }
    } catch (IOException | TimeoutException | ShutdownSignalException e) {
      throw explain(e);
    }
  }

  static void pause(Duration time) {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MessagingException("interrupted", e);
    }
  }

  static void close(Channel channel) {
    try {
      channel.abort();
    } catch (IOException gone) {
      // Then it is closed.
    }
  }

  MessagingException explain(Exception failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String what;
    if (failure instanceof AuthenticationFailureException) {
      what = "refused the login; check the URL's user and password";
    } else if (failure instanceof SSLException) {
      what = "failed the TLS handshake; check the URL's host, port and ca";
    } else if (Refusal.of(root).isPresent()) {
      what = "refused a request";
    } else {
      what = "is out of reach; check that it runs, and whether it wants TLS";
    }
    String detail = Refusal.of(root).map(Refusal::text).orElse(root.toString());
    return new MessagingException("%s %s (%s)".formatted(url, what, detail), failure);
  }

  private Connection connected() throws IOException, TimeoutException {
    try {
      if (!connecting.tryLock(timeoutMillis, MILLISECONDS)) {
        throw new TimeoutException("still connecting");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    }
    try {
      Connection current = connection;
      if (!closed && (current == null || !current.isOpen())) {
        blockedBy = null;
        current = factory.newConnection(addresses, name);
        current.addBlockedListener(reason -> blockedBy = reason, () -> blockedBy = null);
        connection = current;
      }
      if (closed || current == null) {
        close();
        throw new MessagingException("the connection is closed");
      }
      return current;
    } finally {
      connecting.unlock();
    }
  }

  @Override
  public void close() {
    closed = true;
    Connection last = connection;
    Socket beneath = socket;
    if (last == null || beneath == null) {
      return;
    }
    // A broker that has stopped reading would block the goodbye for good.
    Thread goodbye = Daemons.named(name).newThread(() -> last.abort(GOODBYE_MILLIS));
    goodbye.start();
    try (beneath) {
      goodbye.join(GOODBYE_MILLIS);
      beneath.setSoLinger(true, 0);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (IOException closedInGoodOrder) {
      // Nothing is left to do.
    }
  }
}
