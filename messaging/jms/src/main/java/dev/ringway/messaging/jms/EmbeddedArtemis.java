package dev.ringway.messaging.jms;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.messaging.MessagingException;
import io.netty.util.internal.PlatformDependent;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.core.remoting.impl.invm.InVMConnectorFactory;
import org.apache.activemq.artemis.core.remoting.impl.invm.TransportConstants;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.core.server.ActivationFailureListener;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.impl.ActiveMQServerImpl;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An Artemis in this process. Connections to one folder share it, and the last one stops it. */
final class EmbeddedArtemis {
  private static final Map<Path, EmbeddedArtemis> RUNNING = new HashMap<>();

  /** Starts far from the numbers of any other Artemis that the application embeds. */
  private static final AtomicInteger SERVER_IDS = new AtomicInteger(1_000_000);

  private static final String AUDIT_LOG = "org.apache.activemq.audit";
  private static final Logger LOG = LoggerFactory.getLogger(EmbeddedArtemis.class);

  private final EmbeddedSettings settings;
  private final Map<String, Object> inProcess =
      Map.of(TransportConstants.SERVER_ID_PROP_NAME, SERVER_IDS.incrementAndGet());
  private final ActiveMQServer server;
  private final Crashes crashes;
  private @Nullable BrokerPort port;
  private int users;

  private EmbeddedArtemis(EmbeddedSettings settings) throws Exception {
    this.settings = settings;
    server =
        new ActiveMQServerImpl(
            EmbeddedConfiguration.of(settings, new HashMap<>(inProcess)), new OneLogin(settings));
    crashes = Crashes.open(settings.folder());
    try {
      start();
    } catch (Exception | Error failure) {
      stop();
      throw failure;
    }
  }

  static ArtemisEndpoint share(EmbeddedSettings settings) {
    requireFreeableBuffers();
    synchronized (RUNNING) {
      try {
        Path folder = create(settings.folder()).toRealPath();
        EmbeddedArtemis broker = RUNNING.get(folder);
        if (broker == null) {
          broker = new EmbeddedArtemis(settings);
          RUNNING.put(folder, broker);
        } else if (!settings.isBare() && !settings.equals(broker.settings)) {
          throw new MessagingException(
              "the broker in %s runs with other options; give the same, or none".formatted(folder));
        }
        return broker.endpoint(folder);
      } catch (MessagingException known) {
        throw known;
      } catch (Exception failure) {
        throw new MessagingException(
            "cannot start a broker in %s: %s".formatted(settings.folder(), failure), failure);
      }
    }
  }

  /** A new folder is its owner's alone, or every local user could read the messages. */
  private static Path create(Path folder) throws IOException {
    if (Files.notExists(folder)) {
      Files.createDirectories(folder);
      if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
      }
    }
    return folder;
  }

  /** Artemis only logs a failure to start, and carries on without what failed. */
  private void start() throws Exception {
    AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    ActivationFailureListener listener = failure::set;
    server.registerActivationFailureListener(listener);
    server.registerIOCriticalErrorListener(
        (cause, what, file) ->
            LOG.error(
                "The broker in {} stops, since its disk failed: {} ({}); mend that and restart",
                settings.folder(),
                what,
                String.valueOf(cause)));
    server.start();
    Exception cause = failure.get();
    if (cause != null) {
      throw cause;
    }
    String listen = settings.listen();
    port = listen == null ? null : new BrokerPort(server, listen);
    if (LoggerFactory.getLogger(AUDIT_LOG + ".message").isInfoEnabled()) {
      LOG.warn("Artemis logs every message, which is slow; set the logger {} to WARN", AUDIT_LOG);
    }
  }

  private ArtemisEndpoint endpoint(Path folder) {
    users++;
    TransportConfiguration transport =
        new TransportConfiguration(InVMConnectorFactory.class.getName(), new HashMap<>(inProcess));
    return new ArtemisEndpoint(
        List.of(transport),
        settings.user(),
        settings.password(),
        /* checked= */ false,
        crashes,
        () -> leave(folder));
  }

  private void leave(Path folder) {
    synchronized (RUNNING) {
      if (--users == 0) {
        RUNNING.remove(folder);
        stop();
      }
    }
  }

  private void stop() {
    // An interrupt would close the journal's files under it.
    boolean interrupted = Thread.interrupted();
    try (crashes;
        BrokerPort unused = port) {
      server.stop();
    } catch (Exception failure) {
      LOG.warn("The broker in {} did not stop cleanly", settings.folder(), failure);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Lets the URL's user do anything. Artemis asks only if there is one. */
  private record OneLogin(EmbeddedSettings settings) implements ActiveMQSecurityManager {
    @Override
    public boolean validateUser(@Nullable String user, @Nullable String password) {
      String expected = settings.password();
      return password != null
          && expected != null
          && MessageDigest.isEqual(password.getBytes(UTF_8), expected.getBytes(UTF_8))
          && Objects.equals(user, settings.user());
    }

    @Override
    public boolean validateUserAndRole(
        @Nullable String user, @Nullable String password, Set<Role> roles, CheckType check) {
      return validateUser(user, password);
    }
  }

  /** Artemis would start on an empty folder without this, and then fail to read its messages. */
  @SuppressWarnings("deprecation") // It is the call that Artemis makes.
  private static void requireFreeableBuffers() {
    try {
      PlatformDependent.freeDirectBuffer(ByteBuffer.allocateDirect(1));
    } catch (UnsupportedOperationException refused) {
      throw new IllegalStateException(
          "the embedded broker cannot read its journal on this Java; start Java with"
              + " --sun-misc-unsafe-memory-access=allow");
    }
  }
}
