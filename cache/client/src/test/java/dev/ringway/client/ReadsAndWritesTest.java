package dev.ringway.client;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.client.codec.Codec;
import dev.ringway.client.codec.Codecs;
import dev.ringway.testkit.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Cache-aside: what is put, invalidated and counted. */
class ReadsAndWritesTest extends Contract {
  @Test
  void whatOneClientPutsAnotherReadsUntilItIsInvalidated() {
    Cache<String, String> mine = on(here).build();
    Cache<String, String> theirs = on(there).build();
    assertThat(theirs.getIfPresent("k")).isNull();
    mine.put("k", "one");
    assertThat(theirs.getIfPresent("k")).isEqualTo("one");
    mine.putAsync("k", "").join();
    assertThat(theirs.getIfPresentAsync("k").join()).isEmpty();
    mine.invalidate("k");
    assertThat(theirs.lookupAsync("k").join()).isNull();
    assertThat(theirs.stats().hits()).isEqualTo(2);
    assertThat(theirs.stats().misses()).isEqualTo(2);
  }

  @Test
  void aCachedNullIsNotAMiss() {
    Cache<String, String> cache = on(here).build();
    cache.put("k", null);
    assertThat(cache.lookup("k")).isEqualTo(new Cached<String>(null));
    assertThat(cache.lookup("other")).isNull();
    assertThat(cache.getAllPresent(List.of("k"))).isEmpty();
  }

  @Test
  void bulkCallsKeepTheOrderOfTheKeys() {
    Cache<String, String> cache = on(here).build();
    List<String> keys = keys(1000);
    cache.putAll(valuesOf(keys.subList(100, 1000)));
    assertThat(cache.getAllPresent(keys)).isEqualTo(valuesOf(keys.subList(100, 1000)));
    cache.invalidateAll(keys.subList(0, 500));
    assertThat(cache.getAllPresentAsync(keys).join().keySet())
        .containsExactlyElementsOf(keys.subList(500, 1000));
    assertThat(cache.getAllPresent(List.of("key999", "key999"))).hasSize(1);
    assertThat(cache.getAllPresent(List.of())).isEmpty();
    assertThat(cache.getAllPresentAsync(List.of()).join()).isEmpty();
  }

  @Test
  void anyKeyWorksAndNoTwoCollide() {
    List<String> keys =
        List.of(
            "",
            " ",
            "a b",
            "a%20b",
            "a\r\nflush_all\r\n",
            "\0",
            "ключ",
            "😀",
            "\ud83d",
            "\ud83e",
            "?",
            "{tag}1",
            "!0-generation",
            "+k",
            "../other/k",
            "x".repeat(160),
            "x".repeat(161),
            "é".repeat(100_000),
            "é".repeat(100_000) + "a",
            "__ringway_ring_marker_1__");
    Cache<String, String> cache = here.cache(name + " é/" + "n".repeat(300), Codecs.text()).build();
    for (int i = 0; i < keys.size(); i++) {
      cache.put(keys.get(i), "v" + i);
    }
    assertThat(cache.getAllPresent(keys).values())
        .containsExactlyElementsOf(IntStream.range(0, keys.size()).mapToObj(i -> "v" + i).toList());
  }

  @Test
  void invalidatingACacheReachesEveryClientAndSparesOtherCaches() {
    Cache<String, String> mine = on(here).build();
    Cache<String, String> theirs = on(there).build();
    Cache<String, String> other = here.cache(name + "-other", Codecs.text()).build();
    mine.putAll(valuesOf(keys(100)));
    other.put("key1", "stays");
    assertThat(mine.getAllPresent(keys(100))).hasSize(100);

    theirs.invalidateAll();
    // This client has not heard of it, and stamps with a dead token at first.
    mine.put("key1", "new");

    assertThat(mine.getAllPresent(keys(100))).isEqualTo(Map.of("key1", "new"));
    assertThat(theirs.getAllPresent(keys(100))).isEqualTo(Map.of("key1", "new"));
    assertThat(other.getIfPresent("key1")).isEqualTo("stays");
  }

  @Test
  void anEvictedGenerationNeverBringsInvalidatedEntriesBack() {
    Cache<String, String> cache = on(here).build();
    cache.putAll(valuesOf(keys(50)));
    cache.invalidateAll();
    cache.putAll(valuesOf(keys(100).subList(50, 100)));
    for (int index = 0; index < 32; index++) {
      String key = new String(ServerKeys.ofCache(name).ofGeneration(index), US_ASCII);
      rig.ownerOf(key).delete(key);
    }
    cache.putAll(valuesOf(keys(150).subList(100, 150)));
    assertThat(cache.getAllPresent(keys(150))).isEqualTo(valuesOf(keys(150).subList(100, 150)));
  }

  @Test
  void anEntryFromAnEarlierRingIsJudgedByItsOwnGeneration() {
    RemoteCache<String, String> cache = (RemoteCache<String, String>) on(here).<String>build();
    CacheParts<String, String> parts = cache.parts;
    Entry far = Entry.EMPTY.stamped(255, Tokens.nextOf(runOfOwner(parts.generations().key(255))));
    Step[] steps = {
      new Swap(parts.generations().key(255), parts.generations(), null, far, 600_000),
      parts.swap(parts.serverKey("k"), null, parts.values().entryOf("v").stampedLike(far))
    };
    here.engine().call(steps);
    assertThat(cache.getIfPresent("k")).isEqualTo("v");
    on(there).build().invalidateAll();
    assertThat(cache.getIfPresent("k")).isNull();
  }

  private String runOfOwner(byte[] key) {
    if (kind == Rig.Kind.MEMCACHED) {
      return "";
    }
    try (Wire wire = Wire.to(rig.ownerOf(new String(key, US_ASCII)).server.port())) {
      return wire.call("INFO", "server").replaceAll("(?s).*run_id:(\\w+).*", "$1");
    }
  }

  @Test
  void aCounterThatIsAddedToAllTheTimeStillExpires() {
    Counters counters = here.counters(name, ofMillis(100));
    AtomicLong additions = new AtomicLong();
    Rig.soon().until(() -> counters.add("k", 1) < additions.incrementAndGet());
  }

  @Test
  void writesToOneKeyTakeEffectInTheOrderOfTheirCalls() {
    Cache<String, String> cache = on(here).build();
    List<CompletableFuture<?>> calls = new ArrayList<>();
    for (String key : keys(200)) {
      calls.add(cache.putAsync(key, "first"));
      calls.add(key.endsWith("0") ? cache.putAsync(key, "second") : cache.invalidateAsync(key));
    }
    Futures.allOf(calls).join();
    assertThat(cache.getAllPresent(keys(200)).values()).hasSize(20).containsOnly("second");
  }

  @Test
  void aValueExpiresAndALongLifeIsNotMistakenForADate() {
    Cache<String, String> cache = on(here).expireAfterWrite(Duration.ofDays(90)).build();
    cache.put("long", "v");
    cache.put("short", "v", ofMillis(50));
    Rig.soon().until(() -> cache.getIfPresent("short") == null);
    assertThat(cache.getIfPresent("long")).isEqualTo("v");
  }

  @Test
  void anEntryThatDoesNotDecodeIsACountedMissAndIsLoadedAgain() {
    on(here).<String>build().put("text", "no number");
    String foreign = Rig.serverKey(name, "foreign");
    rig.ownerOf(foreign).set(foreign, "written by some other program altogether");
    LoadingCache<String, Integer> numbers =
        there.cache(name, Codecs.json(Integer.class)).build(key -> 7);

    assertThat(numbers.getAllPresent(List.of("text", "foreign"))).isEmpty();
    assertThat(numbers.stats().undecodable()).isEqualTo(2);
    assertThat(numbers.getAll(List.of("text", "foreign")).values()).containsExactly(7, 7);
    assertThat(numbers.getAllPresent(List.of("text", "foreign"))).hasSize(2);
  }

  @Test
  void onlyOneOfManyPutsIfAbsentWins() {
    List<Cache<String, String>> caches = List.of(on(here).build(), on(there).build());
    List<CompletableFuture<Cached<String>>> calls =
        IntStream.range(0, 20)
            .mapToObj(i -> caches.get(i % 2).putIfAbsentAsync("k", "v" + i))
            .toList();
    List<Cached<String>> held = calls.stream().map(CompletableFuture::join).toList();
    assertThat(held).containsOnlyOnce((Cached<String>) null);
    assertThat(held.stream().filter(Objects::nonNull)).containsOnly(caches.get(0).lookup("k"));
  }

  @Test
  void compareAndSetLosesNoUpdate() throws Exception {
    List<Cache<String, String>> caches = List.of(on(here).build(), on(there).build());
    assertThat(caches.get(0).compareAndSet("k", "0", "1")).isFalse();
    caches.get(0).put("k", "0");
    Threads.run(
        4,
        thread -> {
          Cache<String, String> cache = caches.get(thread % 2);
          for (int added = 0; added < 25; ) {
            String seen = cache.getIfPresent("k");
            added += cache.compareAndSet("k", seen, "" + (Integer.parseInt(seen) + 1)) ? 1 : 0;
          }
        });
    assertThat(caches.get(1).getIfPresent("k")).isEqualTo("100");
  }

  @Test
  void aCompareAndSetThatReadBeforeAnInvalidationOfTheCacheLeavesNothing() {
    Cache<String, String> theirs = on(there).build();
    theirs.put("k", "old");
    Codec<String> overtaken =
        Codec.of(
            Codecs.text()::encode,
            bytes -> {
              theirs.invalidateAll();
              return Codecs.text().decode(bytes);
            });
    here.cache(name, overtaken).build().compareAndSet("k", "old", null);
    assertThat(theirs.lookup("k")).isNull();
  }

  @Test
  void countersAreExactAndSigned() throws Exception {
    Counters mine = here.counters(name, ofMinutes(10));
    Counters theirs = there.counters(name, ofMinutes(10));
    assertThat(mine.get("k")).isZero();
    assertThat(mine.add("k", -5)).isEqualTo(-5);
    assertThat(theirs.getAsync("k").join()).isEqualTo(-5);
    Threads.run(
        4, thread -> keys(50).forEach(each -> (thread % 2 == 0 ? mine : theirs).add("k", 1)));
    assertThat(theirs.addAsync("k", -190).join()).isEqualTo(5);
    assertThat(theirs.get("k")).isEqualTo(5);
    mine.reset("k");
    assertThat(theirs.get("k")).isZero();
  }

  @Test
  void aValueThatCannotBeStoredTakesTheOldOneWithIt() {
    try (RingwayClient client =
        Rig.inTouch(rig.builder().maxPending(4).maxValueBytes(2_000_000).connect())) {
      Cache<String, byte[]> cache = client.cache(name, Codecs.bytes()).build();
      for (int i = 0; i < 6; i++) {
        cache.put("k", new byte[] {1});
        assertThatThrownBy(() -> cache.put("k", new byte[2_000_001]))
            .isInstanceOf(ValueTooLargeException.class)
            .hasMessageContaining("maxValueBytes");
        assertThat(cache.getIfPresent("k")).isNull();
      }
      for (int i = 0; i < 6 && kind.servers != ServerKind.REDIS; i++) {
        cache.put("k", new byte[] {1});
        assertThatThrownBy(() -> cache.put("k", new byte[1_100_000]))
            .isInstanceOf(CacheUnavailableException.class)
            .hasMessageContaining("refused");
        assertThat(cache.getIfPresent("k")).isNull();
      }
      cache.put("k", new byte[1_000_000]);
      assertThat(cache.getIfPresent("k")).hasSize(1_000_000);
      assertThat(client.pending()).isZero();
    }
  }
}
