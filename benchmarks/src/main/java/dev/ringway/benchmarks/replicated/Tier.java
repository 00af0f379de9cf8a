package dev.ringway.benchmarks.replicated;

import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Application servers that share a cache. They all run in this JVM, and talk over loopback. */
interface Tier extends AutoCloseable {
  Duration LIFE = Duration.ofHours(1);
  Duration TIMEOUT = Duration.ofSeconds(30);

  /** One application server's access to the cache. */
  record Server(Function<String, byte @Nullable []> get, BiConsumer<String, byte[]> put) {}

  void addServer();

  List<Server> servers();

  /** Returns the CPU time of any processes beside this one. */
  Duration otherCpu();

  /** Returns the memory in which the entries would show, in bytes. */
  long memory();

  @Override
  void close();
}
