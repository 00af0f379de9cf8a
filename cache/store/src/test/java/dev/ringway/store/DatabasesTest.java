package dev.ringway.store;

import static dev.ringway.store.TestStore.HOUR;
import static dev.ringway.store.TestStore.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DatabasesTest {
  private static final byte[] VALUE = new byte[10];

  private final TestStore test = new TestStore(64 * MIB, Eviction.SCAN_RESISTANT, 2);
  private final Cursor cursor = test.cursor;
  private final Databases databases = test.store.databases();

  @Test
  void clearingOneLeavesTheSameKeysInOthersAtEverySizeOfTheIndex() {
    for (int keys = 1; keys < 40_000; keys += 1 + keys / 2) {
      int cleared = keys % 3;
      for (int database = 0; database < 3; database++) {
        cursor.select(database);
        test.putAll(0, keys, 10 + database, test.clock.get() + HOUR);
      }
      databases.clear(cleared);

      for (int database = 0; database < 3; database++) {
        cursor.select(database);
        long left = database == cleared ? 0 : keys;
        assertThat(LongStream.range(0, keys).filter(test::get).count()).isEqualTo(left);
        assertThat(databases.size(database)).isEqualTo(new Databases.Size(left, left));
        assertThat(listed(database)).isEqualTo(LongStream.range(0, left).boxed().toList());
      }
    }
  }

  @Test
  void countsFollowEviction() {
    for (int id = 0; id < 100_000; id++) {
      cursor.select(id % Databases.COUNT);
      test.put(id, 1000);
    }
    assertThat(test.store.stats().evictions()).isPositive();
    for (int database = 0; database < Databases.COUNT; database++) {
      assertThat(databases.size(database).items()).isPositive().isEqualTo(listed(database).size());
    }
  }

  @Test
  void onlyAnItemThatIsNoStringOfDatabaseZeroPaysForItsKind() {
    test.seek(1);
    cursor.put(VALUE, 0, VALUE.length, 0, Store.NEVER);
    assertThat(cursor.itemBytes()).isEqualTo(8 + TestStore.KEY_BYTES + VALUE.length);
    cursor.put(ValueType.HASH, VALUE, 0, VALUE.length, 0, Store.NEVER);
    assertThat(cursor.itemBytes()).isEqualTo(12 + TestStore.KEY_BYTES + VALUE.length);
  }

  @Test
  void typeOutlastsANewExpiryButNotAPutOfTheSameSize() {
    test.seek(1);
    cursor.put(ValueType.HASH, VALUE, 0, VALUE.length, 0, Store.NEVER);
    cursor.release();
    test.put(2, 10);
    test.seek(1);
    cursor.setExpiry(test.clock.get() + HOUR);
    assertThat(cursor.type()).isEqualTo(ValueType.HASH);
    cursor.put(VALUE, 0, VALUE.length, 7, test.clock.get() + HOUR);
    assertThat(cursor.type()).isEqualTo(ValueType.STRING);
  }

  @Test
  void watchSeesAKeyComeAndGoInItsOwnDatabaseOnly() {
    test.seek(1);
    cursor.watch().close();
    try (Watch watch = cursor.watch()) {
      cursor.watch().close();
      cursor.release();
      cursor.select(1);
      test.put(1, 10);
      assertThat(watch.sawWrite()).isFalse();

      cursor.select(0);
      test.put(1, 10);
      databases.clearAll();
      assertThat(watch.sawWrite()).isTrue();
    }
  }

  private List<Long> listed(int database) {
    List<Long> ids = new ArrayList<>();
    long position = 0;
    do {
      Listing listing = databases.scan(database, position, 1000);
      listing.entries().forEach(entry -> ids.add(TestStore.idOf(entry.key())));
      position = listing.next();
    } while (position != 0);
    return ids.stream().sorted().toList();
  }
}
