package dev.ringway.insight;

import static dev.ringway.insight.Site.ITEM_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Traffic whose curve is known: where all keys are equally likely, it is the share that fits. */
class SizingTest {
  private static final boolean IS_FULL = Boolean.getBoolean("ringway.fullMatrix");

  @Test
  void tenThousandKeysNeedTheMemoryOfAlmostAllForNinetyNinePercent() {
    Site site = new Site(2000);
    site.run(0, 10_000, 2000, 200);

    Sizing sizing = site.sizing();
    assertIsEvenOver(10_000, sizing);
    assertThat(sizing.hitRate()).isCloseTo(0.2, within(0.01));
    assertThat(sizing.memoryFor99Bytes()).isCloseTo(9900 * ITEM_BYTES, withinPercentage(6));
    assertThat(sizing.notes()).singleElement().asString().contains("Only this router");
  }

  @Test
  void millionsOfKeysFitTheSameLog() {
    int keys = IS_FULL ? 100_000_000 : 1_000_000;
    Site site = new Site(keys / 4, AccessLog.MOST_EVENTS / (IS_FULL ? 1 : 4), 1);
    for (long read = 0; read < 14L * keys; read++) {
      site.sawRead(site.random.nextInt(keys), read % 4 == 0);
    }

    assertIsEvenOver(keys, site.sizing());
    assertThat(site.eventsHeld()).isLessThan(AccessLog.MOST_EVENTS * 11L / 10);
  }

  @Test
  void aHotKeyCountsTheSameWhetherOrNotItIsInTheSample() {
    int[] wasSampled = new int[2];
    LongStream.range(0, 4)
        .forEach(
            seed -> {
              Site site = new Site(5000, 1 << 17, seed);
              for (int i = 0; i < 150_000; i++) {
                site.read(i % 3 == 0 ? -1 : site.random.nextInt(20_000));
              }
              wasSampled[site.insight.log().wants(Site.fingerprintOf(-1)) ? 1 : 0]++;
              Sizing sizing = site.sizing();
              assertThat(sizing.curve())
                  .filteredOn(point -> point.memoryBytes() == 5000 * ITEM_BYTES)
                  .singleElement()
                  .satisfies(
                      point ->
                          assertThat(point.hitRate()).isCloseTo(sizing.hitRate(), within(0.02)));
            });
    assertThat(wasSampled).doesNotContain(0);
  }

  @Test
  void expiryBoundsTheHitRateThoughTheRealCacheEvictsEverythingSooner() {
    Site site = new Site(100);
    site.ttlSeconds = 10;
    site.run(0, 1000, 400, 150);

    // A key lives for 4 of its reads on average, and the fifth loads it again.
    Sizing sizing = site.sizing();
    assertThat(sizing.bestHitRate()).isCloseTo(0.8, within(0.02));
    assertThat(sizing.memoryFor99Bytes()).isNull();
    assertThat(sizing.notes().get(0)).contains("expired");
  }

  @Test
  void expiredItemsTakeNoMemory() {
    Site site = new Site(100_000);
    site.ttlSeconds = 5;
    for (int second = 0; second < 100; second++) {
      site.run(100 * second, 100, 500, 1);
    }

    assertThat(site.sizing().curve().stream().mapToLong(Sizing.Point::memoryBytes))
        .filteredOn(bytes -> bytes != 100_000 * ITEM_BYTES)
        .allMatch(bytes -> bytes < 1000 * ITEM_BYTES);
  }

  @Test
  void deletesAndFlushesMissAtEverySizeAndOverwritesDoNot() {
    Site deleting = new Site(100);
    Site flushing = new Site(100);
    Site overwriting = new Site(100);
    for (int i = 0; i < 40_000; i++) {
      int key = i % 1000;
      List.of(deleting, flushing, overwriting).forEach(site -> site.read(key));
      if (i / 1000 % 2 == 1) {
        deleting.delete(key);
        overwriting.write(key);
      }
      if (i % 4000 == 3999) {
        flushing.flush();
      }
    }

    assertThat(deleting.sizing().bestHitRate()).isCloseTo(0.5, within(0.001));
    assertThat(flushing.sizing().bestHitRate()).isCloseTo(0.75, within(0.001));
    assertThat(overwriting.sizing().bestHitRate()).isCloseTo(0.975, within(0.001));
  }

  @Test
  void theCurveFollowsAChangeOfTrafficWithinMinutes() {
    Site site = new Site(2000);
    site.run(0, 10_000, 300, 600);
    assertIsEvenOver(10_000, site.sizing());

    site.run(50_000, 3000, 300, 780);
    assertIsEvenOver(3000, site.sizing());
  }

  @Test
  void aSampleThatNewTrafficPassesByIsBegunAgain() {
    Site site = new Site(200, 1 << 15, 1);
    for (int read = 0; read < 2_000_000; read++) {
      site.sawRead(site.random.nextInt(500_000), false);
    }
    site.run(1_000_000, 1000, 50, 3000);

    assertIsEvenOver(1000, site.sizing());
  }

  @Test
  void heavyTrafficOnFewKeysIsRecordedWithinABudget() {
    Site site = new Site(1000, AccessLog.MOST_EVENTS / 4, 1);
    site.run(0, 1000, 200_000, 3);
    long before = site.insight.log().recorded();
    site.run(0, 1000, 100_000, 34);

    assertThat(site.insight.log().recorded() - before).isBetween(1L, 34 * 6000L);
    assertIsEvenOver(1000, site.sizing());
  }

  @Test
  void itSaysWhenItHasSeenTooLittle() {
    Site site = new Site(100_000);
    assertThat(site.sizing().state()).isEqualTo(Sizing.LEARNING);
    assertThat(site.sizing().hitRate()).isNull();

    site.run(0, 10, 100, 1);
    assertThat(site.sizing().curve()).isEmpty();
    assertThat(site.sizing().notes()).singleElement().asString().contains("100 sampled reads");

    IntStream.range(0, 100_000).forEach(site::store);
    site.run(0, 100_000, 40_000, 1);
    assertThat(site.sizing().state()).isEqualTo(Sizing.LEARNING);
    assertThat(site.sizing().notes()).singleElement().asString().contains("not seen before");
  }

  @Test
  void itSaysWhenOtherClientsTakeMemoryThatItCannotSee() {
    Site site = new Site(1000);
    for (int i = 0; i < 30_000; i++) {
      site.read(site.random.nextInt(1000));
      site.store(1000 + i);
    }

    assertThat(site.sizing().notes()).anyMatch(note -> note.contains("Other clients may share"));
  }

  @Test
  void itemsThatOthersKeepFreshDoNotExpire() {
    Site site = new Site(1000);
    site.ttlSeconds = 5;
    for (int second = 0; second < 200; second++) {
      site.run(0, 100, 500, 1);
      IntStream.range(0, 100).forEach(site::store);
    }

    assertThat(site.sizing().bestHitRate()).isGreaterThan(0.995);
  }

  private static void assertIsEvenOver(int keys, Sizing sizing) {
    assertThat(sizing.curve())
        .hasSizeGreaterThan(4)
        .allSatisfy(
            point ->
                assertThat(point.hitRate())
                    .as("%s", point)
                    .isCloseTo(
                        Math.min(1, (double) point.memoryBytes() / ITEM_BYTES / keys),
                        within(0.02)));
  }
}
