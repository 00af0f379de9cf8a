package dev.ringway.spring;

import static dev.ringway.spring.Rig.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.client.CacheOverloadedException;
import dev.ringway.client.CacheUnavailableException;
import dev.ringway.client.LoadTimeoutException;
import dev.ringway.spring.Books.Form;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.cache.Cache;
import org.springframework.cache.annotation.CachingConfigurer;
import org.springframework.cache.interceptor.CacheErrorHandler;
import org.springframework.cache.interceptor.LoggingCacheErrorHandler;

class OutageTest {
  @AutoClose final Rig rig = new Rig();
  final Source source = rig.source;

  private Rig.Instance withRingDown(List<Class<?>> beans, String... properties) {
    Rig.Instance instance =
        rig.start(
            beans,
            Stream.concat(Stream.of("ringway.embedded=true"), Stream.of(properties))
                .toArray(String[]::new));
    instance.books().evictAll();
    instance.context().getBean(EmbeddedNode.class).close();
    soon().until(() -> !instance.client().health().isUsable());
    return instance;
  }

  @Test
  void everyFormRunsItsMethodAndEveryWriteFailsAloud() {
    source.titles.put(1L, "old");
    Books books = withRingDown(List.of()).books();

    for (Form form : Form.values()) {
      assertThat(Rig.resultOf(Rig.inThread(() -> form.read(books, 1)))).isEqualTo("old");
    }
    List<Runnable> writes =
        List.of(
            () -> books.evict(1),
            books::evictAll,
            () -> books.save(1, "new"),
            () -> Stages.await(books.evictInFuture(1)),
            () -> books.evictInMono(1).block());
    assertThat(writes)
        .allSatisfy(
            write -> assertThatThrownBy(write::run).isInstanceOf(CacheUnavailableException.class));
  }

  @Test
  void missesPastTheBoundAreShedInEveryForm() {
    Books books =
        withRingDown(
                List.of(),
                "ringway.caches.books.max-concurrent-loads=2",
                "ringway.defaults.max-waiting-loads=0")
            .books();
    source.titles.put(1L, "one");
    source.titles.put(2L, "two");
    CompletableFuture<Void> release = source.hold();
    var running = Rig.crowd(2, i -> books.plain(i + 1L));
    source.awaitReads(2);

    for (Form form : Form.values()) {
      assertThatThrownBy(() -> form.read(books, form.name().hashCode()))
          .isInstanceOf(CacheOverloadedException.class);
    }
    release.complete(null);
    assertThat(running).extracting(Rig::resultOf).containsExactly("one", "two");
    assertThat(source.reads).hasValue(2);
  }

  static class Tolerant implements CachingConfigurer {
    final List<Object> lostKeys = new CopyOnWriteArrayList<>();

    @Override
    public CacheErrorHandler errorHandler() {
      return new LoggingCacheErrorHandler() {
        @Override
        public void handleCacheEvictError(RuntimeException failure, Cache cache, Object key) {
          lostKeys.add(key);
        }
      };
    }
  }

  @Test
  void theApplicationsErrorHandlerGetsFailedEvictions() {
    Rig.Instance instance = withRingDown(List.of(Tolerant.class));
    instance.books().evict(1);
    instance.books().evictInFuture(2).join();
    instance.books().evictInMono(3).block();

    assertThat(instance.context().getBean(Tolerant.class).lostKeys).containsExactly(1L, 2L, 3L);
  }

  @Test
  void namedExceptionsOpenTheBreaker() {
    Books books =
        rig.start(
                "ringway.embedded=true",
                "ringway.defaults.break-on=java.lang.IllegalStateException",
                "ringway.defaults.break-after=2",
                "ringway.defaults.break-for=1h")
            .books();
    source.titles.put(1L, "broken");

    soon()
        .untilAsserted(
            () ->
                assertThatThrownBy(() -> books.plain(1))
                    .isInstanceOf(CacheOverloadedException.class));
    assertThat(source.reads).hasValueLessThan(5);
  }

  @Test
  void anExpiredValueStandsInForASyncMethodThatThrows() {
    Books books =
        rig.start(
                "ringway.embedded=true",
                "ringway.defaults.expire-after-write=20ms",
                "ringway.defaults.serve-stale-for=1h")
            .books();
    books.save(1, "old");
    source.titles.put(1L, "broken");

    soon().until(() -> books.sync(1).equals("old") && source.reads.get() > 1);
    assertThat(books.syncFuture(1).join()).isEqualTo("old");
    books.evict(1);
    assertThatThrownBy(() -> books.sync(1)).hasMessage("the database is unwell");
  }

  @Test
  void aPlainCallThatHasWaitedTooLongRunsItsMethod() {
    Rig.Instance slow = rig.start("ringway.embedded=true");
    Books impatient = rig.start(slow.servers(), "ringway.defaults.load-timeout=500ms").books();
    source.titles.put(1L, "old");
    CompletableFuture<Void> release = source.hold();
    CompletableFuture<String> stuck = slow.books().future(1);
    source.awaitReads(1);
    source.holdNoMore();

    soon()
        .ignoreException(LoadTimeoutException.class)
        .until(() -> impatient.plain(1).equals("old"));
    assertThat(stuck).isNotDone();
    release.complete(null);
  }
}
