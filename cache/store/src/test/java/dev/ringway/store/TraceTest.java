package dev.ringway.store;

import static dev.ringway.store.TestStore.MIB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tukaani.xz.XZInputStream;

/** Real traces, in a store that is limited by memory as a node's is. */
class TraceTest {
  @ParameterizedTest(name = "{0} with room for about {1} items")
  @CsvSource({
    "web12, 137, 0.99", "web12, 1375, 0.93", "web12, 4126, 0.96",
    "corda-vault, 180, 1.03", "corda-vault, 904, 1.03", "oltp, 18688, 0.98",
  })
  void missesComparedWithTrueLru(String name, int room, double mostOfLru) throws IOException {
    long[] trace = read(name);
    for (Eviction eviction : Eviction.values()) {
      TestStore test = new TestStore(4 * MIB, eviction, 1);
      long misses = 0;
      for (long key : trace) {
        if (test.seek(key)) {
          test.cursor.markUsed();
          test.cursor.release();
        } else {
          test.cursor.release();
          test.put(key, 4 * MIB / room - 40);
          misses++;
        }
      }
      double ratio = (double) misses / lruMisses(trace, test.stats().items());
      assertThat(ratio).as("%s", eviction).isLessThan(eviction == Eviction.LRU ? 1.03 : mostOfLru);
    }
  }

  private static long lruMisses(long[] trace, long capacity) {
    Set<Long> oldestFirst = new LinkedHashSet<>();
    long misses = 0;
    for (long key : trace) {
      misses += oldestFirst.remove(key) ? 0 : 1;
      oldestFirst.add(key);
      if (oldestFirst.size() > capacity) {
        oldestFirst.remove(oldestFirst.iterator().next());
      }
    }
    return misses;
  }

  private static long[] read(String name) throws IOException {
    Path path = Path.of(System.getProperty("ringway.root"), "../shared/traces", name + ".txt.xz");
    assumeTrue(Files.exists(path) || "true".equals(System.getenv("CI")), path + " is missing");
    try (InputStream text =
        new XZInputStream(new BufferedInputStream(Files.newInputStream(path)))) {
      return new String(text.readAllBytes(), UTF_8).lines().mapToLong(Long::parseLong).toArray();
    }
  }
}
