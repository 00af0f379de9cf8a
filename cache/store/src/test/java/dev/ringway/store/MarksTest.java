package dev.ringway.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarksTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 100, 256, 5000, 1 << 20})
  void marksLastUntilAPutAndChangeNothingElse(int length) {
    Store store = new Store(new StoreSettings(16 << 20, 1 << 20, Eviction.LRU, 1), () -> 1000);
    byte[] key = {'k'};
    byte[] value = new byte[length];
    new Random(1).nextBytes(value);
    Cursor cursor = store.cursor();
    cursor.seek(key, 0, 1, store.hash(key, 0, 1));
    cursor.put(value, 0, length, 7, Store.NEVER);
    long version = cursor.version();

    for (int marks : new int[] {3, 1, 0, 2}) {
      cursor.setMarks(marks);
      cursor.setExpiry(marks * 5000L);
      cursor.release();
      assertThat(cursor.seek(key, 0, 1, store.hash(key, 0, 1))).isTrue();
      byte[] held = new byte[cursor.valueLength()];
      cursor.copyValue(held, 0);
      assertThat(held).isEqualTo(value);
      assertThat(cursor.marks()).isEqualTo(marks);
      assertThat(cursor.flags()).isEqualTo(7);
      assertThat(cursor.version()).isEqualTo(version);
    }

    cursor.put(value, 0, length, 7, Store.NEVER);
    assertThat(cursor.marks()).isZero();
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 5, 1L << 40, Long.MIN_VALUE, -1})
  void chosenVersionSharesItsFieldWithTheDatabaseAndType(long version) {
    Store store = new Store(new StoreSettings(16 << 20, 1 << 20, Eviction.LRU, 1), () -> 1000);
    byte[] key = {'k'};
    Cursor cursor = store.cursor();
    cursor.select(15);
    cursor.seek(key, 0, 1, store.hash(key, 0, 1));
    cursor.put(ValueType.HASH, key, 0, 1, 7, Store.NEVER);
    cursor.markUsed();

    cursor.setVersion(version);
    cursor.setExpiry(5000);
    cursor.release();

    assertThat(cursor.seek(key, 0, 1, store.hash(key, 0, 1))).isTrue();
    assertThat(cursor.version()).isEqualTo(version);
    assertThat(cursor.type()).isEqualTo(ValueType.HASH);
    assertThat(cursor.wasRead()).isTrue();
    cursor.put(key, 0, 1, 0, Store.NEVER);
    assertThat(cursor.version()).isEqualTo(2);
    assertThat(cursor.wasRead()).isFalse();
  }
}
