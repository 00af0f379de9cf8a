package dev.ringway.spring;

import static dev.ringway.spring.Rig.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ringway.client.CacheStats;
import dev.ringway.spring.Books.Form;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.cache.annotation.Cacheable;

/** What is left after a miss that stores nothing, and what such a miss leaves alone. */
class FruitlessRunsTest {
  @AutoClose final Rig rig = new Rig();
  final Source source = rig.source;

  static class TwoCaches {
    @Cacheable(
        cacheNames = {"books", "spare"},
        key = "#id")
    public String around(long id, Supplier<String> body) {
      return body.get();
    }
  }

  private static CacheStats stats(Rig.Instance instance) {
    return ((RingwayCache) instance.cache("books")).shelf.cache.stats();
  }

  @Test
  void aRefreshThatBringsNothingKeepsTheValue() {
    Rig.Instance instance =
        rig.start(
            "ringway.embedded=true",
            "ringway.defaults.expire-after-write=30s",
            "ringway.defaults.refresh-ahead=0.9");
    Books books = instance.books();
    List<Form> forms = List.of(Form.PLAIN, Form.PLAIN, Form.FUTURE, Form.MONO);
    for (long id = 0; id < forms.size(); id++) {
      books.save(id, "old");
      source.titles.put(id, id % 2 == 0 ? "broken" : "draft");
    }

    for (int i = 0; i < forms.size(); i++) {
      int id = i;
      soon()
          .until(
              () -> {
                Throwable unused = catchThrowable(() -> forms.get(id).read(books, id));
                return stats(instance).loads() > id;
              });
      for (int call = 0; call < 20; call++) {
        assertThat(forms.get(id).read(books, id)).isEqualTo("old");
      }
    }
    assertThat(source.reads).hasValue(forms.size());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPlainMethodThatThrowsKeepsTheExpiredValue(boolean isNested) {
    Rig.Instance instance = withAnExpiredValue();
    Books books = instance.books();
    source.titles.put(1L, "broken");

    assertThat(
            catchThrowable(
                () -> {
                  String unused = isNested ? books.around(2, () -> books.plain(1)) : books.plain(1);
                }))
        .hasMessage("the database is unwell");

    assertThat(books.sync(1)).isEqualTo("old");
  }

  @Test
  void aNestedMissReplacesAnExpiredValueUnlessTheKeyIsWritten() {
    Rig.Instance brief = withAnExpiredValue();
    Books books = rig.start(brief.servers(), "ringway.defaults.serve-stale-for=1h").books();
    books.around(2, () -> books.around(1, () -> "new"));
    assertThat(books.plain(1)).isEqualTo("new");

    for (Runnable write : List.<Runnable>of(() -> books.evict(1), books::evictAll)) {
      expire(brief);
      books.evict(2);
      Supplier<String> overtaken =
          () -> {
            write.run();
            return "outdated";
          };
      books.around(2, () -> books.around(1, overtaken));
      assertThat(books.around(1, () -> "newest")).isEqualTo("newest");
    }
  }

  private Rig.Instance withAnExpiredValue() {
    Rig.Instance instance =
        rig.start(
            "ringway.embedded=true",
            "ringway.defaults.expire-after-write=20ms",
            "ringway.defaults.serve-stale-for=1h");
    expire(instance);
    return instance;
  }

  private static void expire(Rig.Instance instance) {
    instance.books().save(1, "old");
    soon().until(() -> instance.cache("books").get(1L) == null);
  }

  @Test
  void aHitInTheSecondCacheIsNoLoadButItsMissIs() {
    Rig.Instance instance = rig.start(List.of(TwoCaches.class), "ringway.embedded=true");
    TwoCaches two = instance.context().getBean(TwoCaches.class);
    instance.cache("spare").put(1L, "spare");
    for (int call = 0; call < 20; call++) {
      assertThat(two.around(1, () -> "run")).isEqualTo("spare");
    }
    assertThat(stats(instance).loads()).isEqualTo(1);

    source.titles.put(2L, "draft");
    instance.books().plain(2);
    instance.books().plain(2);
    soon().until(() -> stats(instance).loads() == 3);
    assertThat(stats(instance).loadFailures()).isZero();
  }

  @ParameterizedTest
  @EnumSource(names = {"SYNC", "SYNC_FUTURE", "SYNC_MONO"})
  void aSyncCrowdRunsOnceAfterARunThatBroughtNothing(Form form) {
    Rig.Instance first = rig.start("ringway.embedded=true");
    List<Books> both = List.of(first.books(), rig.start(first.servers()).books());
    source.titles.put(1L, "draft");
    first.books().plain(1);
    first.books().plain(1);
    source.reset();
    source.titles.put(1L, "new");

    CompletableFuture<Void> release = source.hold();
    var crowd = Rig.crowd(12, i -> form.read(both.get(i % 2), 1));
    source.awaitReads(1);
    release.complete(null);

    assertThat(crowd).extracting(Rig::resultOf).containsOnly("new");
    assertThat(source.reads).hasValue(1);
  }

  @Test
  void aMissThatWaitsForNobodyLeavesAnothersLeaseAlone() {
    Books books = rig.start("ringway.embedded=true").books();
    source.titles.put(1L, "holder's");
    CompletableFuture<Void> release = source.hold();
    CompletableFuture<String> holder = books.future(1);
    source.awaitReads(1);
    source.holdNoMore();

    source.titles.put(1L, "draft");
    assertThat(books.around(2, () -> books.plain(1))).isEqualTo("draft");
    release.complete(null);
    Rig.resultOf(holder);

    assertThat(books.plain(1)).isEqualTo("holder's");
  }
}
