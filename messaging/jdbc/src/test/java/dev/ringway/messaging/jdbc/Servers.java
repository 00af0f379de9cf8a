package dev.ringway.messaging.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import dev.ringway.messaging.Messaging;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Postgres;
import dev.ringway.testkit.ScratchFolder;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import javax.sql.DataSource;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** The servers that all tests of this JVM share. Each starts when it is first needed. */
final class Servers implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofSeconds(90);

  private final Deque<AutoCloseable> started = new ArrayDeque<>();
  private final int brokerPort = Ports.free();
  private Postgres postgres;
  private Messaging messaging;

  static final class Shared implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Servers.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .getOrComputeIfAbsent(Servers.class);
    }
  }

  static ConditionFactory soon() {
    return Awaitility.await()
        .dontCatchUncaughtExceptions()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(20))
        .atMost(PATIENCE);
  }

  static <T> Future<T> inThread(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(task).start();
    return task;
  }

  synchronized DataSource newSchema() {
    if (postgres == null) {
      postgres = Postgres.start("max_connections=200");
      started.push(postgres);
    }
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(postgres.newSchema());
    pool.setMinimumIdle(0);
    started.push(pool);
    return pool;
  }

  synchronized Messaging messaging() {
    if (messaging == null) {
      ScratchFolder folder = ScratchFolder.create();
      started.push(folder);
      String url = "embedded:%s?listen=%d".formatted(folder.path(), brokerPort);
      messaging = Messaging.builder(url).timeout(PATIENCE).build();
      started.push(messaging);
    }
    return messaging;
  }

  int brokerPort() {
    return brokerPort;
  }

  @Override
  public void close() throws Exception {
    while (!started.isEmpty()) {
      started.pop().close();
    }
  }
}
