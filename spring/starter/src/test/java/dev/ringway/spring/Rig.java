package dev.ringway.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.client.RingwayClient;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Configuration;

/** Instances of one application, which share a source of data. Closing it ends them all. */
final class Rig implements AutoCloseable {
  /** Timeouts that a busy machine does not reach. A test that waits for one fails before. */
  static final String[] PATIENT = {
    "ringway.timeout=2m", "ringway.defaults.load-timeout=5m", "ringway.defaults.lease=5m"
  };

  final Source source = new Source();

  private final Deque<AutoCloseable> started = new ArrayDeque<>();

  @Configuration(proxyBeanMethods = false)
  @EnableCaching
  @AutoConfigurationPackage
  @ImportAutoConfiguration({RingwayAutoConfiguration.class, RingwayActuatorAutoConfiguration.class})
  static class Application {}

  record Instance(ConfigurableApplicationContext context) {
    Books books() {
      return context.getBean(Books.class);
    }

    Cache cache(String name) {
      return context.getBean(CacheManager.class).getCache(name);
    }

    RingwayClient client() {
      return context.getBean(RingwayClient.class);
    }

    /** The property that leads another instance to this one's servers. */
    String servers() {
      return "ringway.servers=" + context.getBean(EmbeddedNode.class).address();
    }
  }

  static ConditionFactory soon() {
    return Awaitility.await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofSeconds(60));
  }

  static <T> T resultOf(Future<T> future) {
    soon().until(future::isDone);
    return assertThat(future).succeedsWithin(Duration.ZERO).actual();
  }

  static <T> CompletableFuture<T> inThread(Supplier<T> task) {
    return CompletableFuture.supplyAsync(task, work -> new Thread(work).start());
  }

  /** Starts the calls, and returns when each has ended or waits for something. */
  static <T> List<CompletableFuture<T>> crowd(int calls, IntFunction<T> task) {
    List<Thread> threads = new ArrayList<>();
    List<CompletableFuture<T>> results =
        IntStream.range(0, calls)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> task.apply(i), work -> threads.add(new Thread(work))))
            .toList();
    threads.forEach(Thread::start);
    soon()
        .until(
            () -> threads.stream().map(Thread::getState).noneMatch(Thread.State.RUNNABLE::equals));
    return results;
  }

  Instance start(String... properties) {
    return start(List.of(), properties);
  }

  Instance start(List<Class<?>> beans, String... properties) {
    Instance instance = launch(beans, properties);
    awaitWhole(instance.client());
    return instance;
  }

  static void awaitWhole(RingwayClient client) {
    soon().until(() -> client.health().isWhole());
  }

  /** Does not wait for the servers. */
  Instance launch(List<Class<?>> beans, String... properties) {
    var context = own(new AnnotationConfigApplicationContext());
    TestPropertyValues.of(PATIENT).and(properties).applyTo(context);
    context.registerBean(Source.class, () -> source);
    beans.forEach(context::register);
    context.register(Books.class, Application.class);
    context.refresh();
    return new Instance(context);
  }

  <T extends AutoCloseable> T own(T resource) {
    started.push(resource);
    return resource;
  }

  @Override
  public void close() throws Exception {
    source.reset();
    while (!started.isEmpty()) {
      started.pop().close();
    }
  }
}
