package dev.ringway.spring;

import static dev.ringway.spring.Rig.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.spring.Books.Form;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.cache.Cache;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

/** Two instances of an application on an embedded node. */
class AnnotationsTest {
  @AutoClose static final Rig RIG = new Rig();
  static Rig.Instance first;
  static Books here;
  static Books there;

  final Source source = RIG.source;

  @BeforeAll
  static void start() {
    first = RIG.start("ringway.embedded=true");
    here = first.books();
    there = RIG.start(first.servers()).books();
  }

  @BeforeEach
  void beginEmpty() {
    source.reset();
    here.evictAll();
    source.titles.put(1L, "old");
  }

  @ParameterizedTest
  @EnumSource
  void aResultServesEveryInstanceAndFormUntilItIsEvicted(Form form) {
    assertThat(form.read(here, 1)).isEqualTo("old");
    source.titles.put(1L, "new");
    assertThat(Form.values()).allSatisfy(any -> assertThat(any.read(there, 1)).isEqualTo("old"));

    there.evict(1);

    assertThat(form.read(here, 1)).isEqualTo("new");
    assertThat(source.reads).hasValue(2);
  }

  @ParameterizedTest
  @EnumSource
  void nullComesBackAsNull(Form form) {
    assertThat(form.read(here, 404)).isNull();
    assertThat(form.read(here, 404)).isNull();
    assertThat(source.reads).hasValue(1);
  }

  @ParameterizedTest
  @EnumSource
  void aResultThatWasReadBeforeAWriteIsNotStoredAfterIt(Form form) {
    List<Runnable> writes =
        List.of(
            () -> there.evict(1),
            there::evictAll,
            () -> there.save(1, "new"),
            () -> there.evictInFuture(1).join(),
            () -> there.evictInMono(1).block());
    for (Runnable write : writes) {
      beginEmpty();
      race(form, write);
    }
  }

  @ParameterizedTest
  @EnumSource
  void norIsOneThatRanWithoutTheLease(Form form) {
    for (Runnable write : List.<Runnable>of(() -> there.evict(1), there::evictAll)) {
      beginEmpty();
      source.titles.put(1L, "draft");
      here.plain(1);
      source.reset();
      source.titles.put(1L, "old");
      race(form, write);
    }
  }

  private void race(Form form, Runnable write) {
    CompletableFuture<Void> release = source.hold();
    CompletableFuture<String> slow = Rig.inThread(() -> form.read(here, 1));
    source.awaitReads(1);
    source.holdNoMore();

    source.titles.put(1L, "new");
    write.run();
    release.complete(null);

    assertThat(Rig.resultOf(slow)).isEqualTo("old");
    assertThat(form.read(here, 1)).isEqualTo("new");
  }

  @ParameterizedTest
  @EnumSource
  void aCrowdOnTwoInstancesRunsTheMethodOnce(Form form) {
    CompletableFuture<Void> release = source.hold();
    var crowd = Rig.crowd(12, i -> form.read(i % 2 == 0 ? here : there, 1));
    source.awaitReads(1);
    release.complete(null);

    assertThat(crowd).extracting(Rig::resultOf).containsOnly("old");
    assertThat(source.reads).hasValue(1);
  }

  @ParameterizedTest
  @EnumSource
  void loadsOfTwoKeysOverlap(Form form) {
    source.titles.put(2L, "other");
    CompletableFuture<Void> release = source.hold();
    var both = Rig.crowd(2, i -> form.read(here, i + 1L));
    source.awaitReads(2);
    release.complete(null);

    assertThat(both).extracting(Rig::resultOf).containsExactly("old", "other");
  }

  @ParameterizedTest
  @CsvSource({
    "PLAIN,draft",
    "PLAIN,broken",
    "FUTURE,draft",
    "FUTURE,broken",
    "MONO,draft",
    "MONO,broken"
  })
  void whenAMethodBringsNoValueThoseWhoWaitRunSideBySide(Form form, String title) {
    source.titles.put(1L, title);
    CompletableFuture<Void> releaseFirst = source.hold();
    CompletableFuture<String> fruitless = Rig.inThread(() -> form.read(here, 1));
    source.awaitReads(1);
    source.titles.put(1L, "new");
    CompletableFuture<Void> releaseRest = source.hold();
    var rest = Rig.crowd(4, i -> form.read(i % 2 == 0 ? here : there, 1));

    releaseFirst.complete(null);
    source.awaitReads(5);
    releaseRest.complete(null);

    assertThat(rest).extracting(Rig::resultOf).containsOnly("new");
    assertThat(Rig.resultOf(fruitless.exceptionally(failure -> "broken"))).isEqualTo(title);
    assertThat(form.read(there, 1)).isEqualTo("new");
    assertThat(source.reads).hasValue(5);
  }

  @ParameterizedTest
  @EnumSource
  void aMethodsExceptionReachesItsCallerAndOpensNoBreaker(Form form) {
    source.titles.put(1L, "broken");
    for (int call = 0; call < 40; call++) {
      assertThatThrownBy(() -> form.read(here, 1))
          .isInstanceOf(IllegalStateException.class)
          .hasMessage("the database is unwell");
    }
    source.titles.put(1L, "new");
    assertThat(form.read(there, 1)).isEqualTo("new");
  }

  @Test
  void aMonoThatIsCancelledOrNeverSubscribedToHoldsNobodyUp() {
    Mono<String> unused = here.mono(1);
    CompletableFuture<Void> never = source.hold();
    Disposable cancelled = here.mono(1).subscribe();
    source.awaitReads(1);
    source.holdNoMore();
    cancelled.dispose();
    assertThat(never).isNotDone();

    assertThat(Rig.resultOf(Rig.inThread(() -> there.plain(1)))).isEqualTo("old");
  }

  @Test
  void aMethodThatCallsIntoItsOwnCacheDoesNotWaitForItself() {
    assertThat(Rig.resultOf(Rig.inThread(() -> here.around(1, () -> here.sync(1)))))
        .isEqualTo("old");

    assertThat(Rig.resultOf(Rig.inThread(() -> nested(50)))).hasSize(49);
    assertThat(there.around(20, () -> "not cached")).hasSize(19);
  }

  private static String nested(long depth) {
    return depth == 1 ? "" : here.around(depth, () -> nested(depth - 1) + "x");
  }

  @Test
  void theManagersCacheSharesEntriesWithTheAnnotations() {
    Cache cache = first.cache("books");
    here.plain(1);
    source.titles.put(2L, "draft");
    here.plain(2);

    assertThat(cache.get(1L, String.class)).isEqualTo("old");
    assertThat(cache.get(2L)).isNull();
    assertThat(cache.putIfAbsent(2L, "two")).isNull();
    assertThat(cache.putIfAbsent(2L, "late").get()).isEqualTo("two");
    assertThat(cache.get(3L, () -> "three")).isEqualTo("three");
    assertThat(List.of(there.plain(2), there.plain(3))).containsExactly("two", "three");
  }

  @Test
  void aNearCopyIsDroppedWhenAnotherInstanceEvicts() {
    Rig.Instance near = RIG.start(first.servers(), "ringway.caches.books.near-entries=10");
    Shelf shelf = ((RingwayCache) near.cache("books")).shelf;
    MeterRegistry meters = new SimpleMeterRegistry();
    new CacheMeters(shelf).bindTo(meters);
    FunctionCounter nearHits = meters.get("ringway.cache.near.hits").functionCounter();
    soon().until(() -> near.books().plain(1).equals("old") && nearHits.count() > 0);

    source.titles.put(1L, "new");
    there.evict(1);

    soon().until(() -> near.books().plain(1).equals("new"));
  }

  @Test
  void anEntryOfAnotherTypeIsAMissAndIsReplaced() {
    first.cache("books").put(1L, 42);

    assertThat(List.of(here.plain(1), here.plain(1))).containsOnly("old");
    assertThat(source.reads).hasValue(1);
  }

  @Test
  void aPutThatCannotBeStoredRemovesTheOldValue() {
    here.plain(1);

    assertThatThrownBy(() -> first.cache("books").put(1L, Map.of(1L, "one")))
        .hasMessageContaining("Map<Long, Book>");
    assertThat(first.cache("books").get(1L)).isNull();
  }
}
