package dev.ringway.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.client.codec.Codec;
import dev.ringway.client.codec.Codecs;
import dev.ringway.testkit.FaultProxy;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The user's code cannot stall the client, and the client leaves nothing running. */
@Timeout(120)
class ThreadsTest {
  @AutoClose private final Rig rig = new Rig(Rig.Kind.NODES, 1);

  @Test
  void callbacksThatBlockOrWaitForOtherCallsHoldUpNobody() throws Exception {
    FaultProxy proxy = rig.own(FaultProxy.to(rig.servers().get(0).port()));
    RingwayClient client =
        rig.own(RingwayClient.builder().nodes(proxy.address()).timeout(Rig.PATIENT).connect());
    Cache<String, String> cache = Rig.inTouch(client).cache("c", Codecs.text()).build();
    cache.put("k", "v");
    CountDownLatch allInside = new CountDownLatch(10);
    Function<String, String> blocking =
        value -> {
          allInside.countDown();
          Rig.soon().until(() -> allInside.getCount() == 0);
          return cache.getIfPresentAsync("k").join() + cache.get("other", key -> "w");
        };
    proxy.holdReplies();
    List<CompletableFuture<String>> calls =
        Contract.keys(10).stream()
            .map(key -> cache.getIfPresentAsync(key).thenApply(blocking))
            .toList();
    proxy.release();
    assertThat(calls.stream().map(CompletableFuture::join)).containsOnly("vw");
  }

  @Test
  void blockingCallsAndTheirDeadlinesNeedNoCallbackThread() throws Exception {
    FaultProxy proxy = rig.own(FaultProxy.to(rig.servers().get(0).port()));
    RingwayClient client =
        rig.own(RingwayClient.builder().nodes(proxy.address()).timeout(Rig.PATIENT).connect());
    LoadingCache<String, String> cache =
        Rig.inTouch(client).cache("c", Codecs.text()).loadTimeout(Rig.PATIENT).build(key -> "v");
    Cache<String, String> written =
        client.cache("written", Codecs.text()).writer((key, value) -> {}).build();
    HeldLoader loader = new HeldLoader();
    LoadingCache<String, String> stuck =
        client.cache("stuck", Codecs.text()).loadTimeout(ofMillis(200)).build(loader);
    CountDownLatch allTaken = new CountDownLatch(Callbacks.MAX_THREADS);
    CompletableFuture<String> go = new CompletableFuture<>();
    Function<String, String> blocking =
        miss -> {
          allTaken.countDown();
          return cache.get(go.join());
        };
    proxy.holdReplies();
    List<CompletableFuture<String>> calls =
        Contract.keys(Callbacks.MAX_THREADS + 50).stream()
            .map(key -> cache.getIfPresentAsync(key).thenApply(blocking))
            .toList();
    proxy.release();
    allTaken.await();

    try {
      assertThat(cache.get("one")).isEqualTo("v");
      assertThat(cache.get("own", key -> "w")).isEqualTo("w");
      assertThat(cache.getAll(List.of("a", "b"))).hasSize(2);
      assertThat(cache.putIfAbsent("new", "1")).isNull();
      assertThat(cache.compareAndSet("new", "1", "2")).isTrue();
      written.put("k", "v");
      client.counters("n", Rig.PATIENT).reset("k");
      assertThatThrownBy(() -> stuck.get("k")).isInstanceOf(LoadTimeoutException.class);
    } finally {
      go.complete("last");
      loader.answerAll("late");
    }
    assertThat(calls.stream().map(CompletableFuture::join)).containsOnly("v");
  }

  @Test
  void noCodeOfTheUsersRunsOnTheIoThread() {
    Set<String> threads = ConcurrentHashMap.newKeySet();
    Function<String, String> noted =
        value -> {
          threads.add(Thread.currentThread().getName());
          return value;
        };
    Codec<String> codec =
        Codec.of(
            value -> noted.apply(value).getBytes(UTF_8),
            bytes -> noted.apply(new String(bytes, UTF_8)));
    LoadingCache<String, String> cache =
        rig.client()
            .cache("c", codec)
            .keyText(noted)
            .writer((key, value) -> threads.add(Thread.currentThread().getName()))
            .build(noted::apply);
    cache.getAllAsync(Contract.keys(50)).thenApply(all -> noted.apply("")).join();
    cache.putAsync("k", "v").thenCompose(done -> cache.getAsync("k")).thenApply(noted).join();
    assertThat(threads)
        .anyMatch(name -> name.contains("callback"))
        .noneMatch(name -> name.contains("-io"));
  }

  @Test
  void anInterruptedThreadStillLearnsOfItsInvalidationAndStopsWaitingForALoad() throws Exception {
    HeldLoader loader = new HeldLoader();
    LoadingCache<String, String> cache = rig.client().cache("c", Codecs.text()).build(loader);
    Thread.currentThread().interrupt();
    cache.invalidate("k");
    assertThatThrownBy(() -> cache.get("k")).hasCauseInstanceOf(InterruptedException.class);
    assertThat(Thread.interrupted()).isTrue();
    loader.next().complete("v");
    assertThat(cache.get("k")).isEqualTo("v");
  }

  @Test
  void closingWaitsForLoadersAndWriters() throws Exception {
    RingwayClient client = rig.client();
    HeldLoader database = new HeldLoader();
    LoadingCache<String, String> cache =
        client
            .cache("c", Codecs.text())
            .loadTimeout(Rig.PATIENT)
            .writer((String key, String value) -> database.load(key))
            .build(database);
    CompletableFuture<String> load = cache.getAsync("loaded");
    CompletableFuture<Void> write = cache.putAsync("written", "w");
    List<CompletableFuture<String>> answers = List.of(database.next(), database.next());

    Thread closing = new Thread(client::close);
    closing.start();
    Rig.soon().until(() -> closing.getState() != Thread.State.RUNNABLE);
    answers.forEach(answer -> answer.complete("v"));
    closing.join();

    assertThat(load).isCompletedWithValue("v");
    assertThat(write).isCompleted();
    Cache<String, String> later = rig.client().cache("c", Codecs.text()).build();
    assertThat(later.getAllPresent(List.of("loaded", "written")).values())
        .containsExactly("v", "w");
  }

  @Test
  void closingFinishesWritesFailsLoadsAndEndsEveryThread() throws Exception {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    RingwayClient client = rig.own(Rig.inTouch(rig.builder().timeout(ofSeconds(3)).connect()));
    HeldLoader loader = new HeldLoader();
    LoadingCache<String, String> cache =
        client.cache("c", Codecs.text()).loadTimeout(Rig.PATIENT).build(loader);
    CompletableFuture<String> load = cache.getAsync("k");
    assertThat(loader.next()).isNotDone();
    WarmUp warmUp = cache.warmUp(Stream.iterate(0, i -> i + 1).map(String::valueOf), 1);
    CompletableFuture<Void> write = cache.putAllAsync(Contract.valuesOf(Contract.keys(100)));

    client.close();

    assertThat(write).isCompleted();
    assertThat(load).isCompletedExceptionally();
    assertThat(warmUp.done()).isCancelled();
    assertThatThrownBy(() -> cache.get("k")).hasMessage("the client is closed");
    assertThatThrownBy(cache.invalidateAsync("k")::join).hasMessageContaining("closed");
    Rig.soon()
        .untilAsserted(
            () ->
                assertThat(Thread.getAllStackTraces().keySet())
                    .filteredOn(thread -> thread.getName().startsWith("ringway-client"))
                    .isSubsetOf(before));
  }
}
