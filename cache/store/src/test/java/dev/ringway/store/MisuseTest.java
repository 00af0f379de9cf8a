package dev.ringway.store;

import static dev.ringway.store.Store.NEVER;
import static dev.ringway.store.TestStore.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MisuseTest {
  private final TestStore test = new TestStore(64 * MIB, Eviction.SCAN_RESISTANT, 2);
  private final Cursor cursor = test.cursor;

  @ParameterizedTest
  @CsvSource({
    "1000, 10, 1, memory is 1000 bytes; use 2 MiB to 1 TiB",
    "3145728, 1048576, 1, too small for values of up to 1 MiB; raise it to 4 MiB",
    "1073741824, 135266304, 1, the largest value is 129 MiB; use 1 byte to 128 MiB",
    "8388608, 0, 1, the largest value is 0 bytes",
    "8388608, 10, 0, threads is 0; use 1 or more",
  })
  void badSettingsNameTheCauseAndTheFix(long memory, int largest, int threads, String message) {
    assertThatThrownBy(() -> new StoreSettings(memory, largest, Eviction.LRU, threads))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  @Test
  void tooLongAValueIsRefusedAndTheOldOneStays() {
    test.put(1, 10);

    test.seek(1);
    assertThatThrownBy(() -> cursor.put(new byte[MIB + 1], 0, MIB + 1, 0, NEVER))
        .hasMessage("the value has 1048577 bytes; use at most 1048576");
    cursor.release();

    assertThat(test.get(1)).isTrue();
  }

  @Test
  void tooLongAKeyIsNeverFoundAndCannotBePut() {
    byte[] key = new byte[Store.MAX_KEY_BYTES + 1];

    assertThat(cursor.seek(key, 0, key.length, test.store.hash(key, 0, key.length))).isFalse();
    assertThatThrownBy(() -> cursor.put(key, 0, 1, 0, NEVER))
        .hasMessage("the key has 4097 bytes; use at most 4096");
  }

  @Test
  void anItemCannotBeReadAfterItsRelease() {
    test.put(1, 10);

    assertThatThrownBy(cursor::valueLength).hasMessage("the cursor is not on an item");
  }

  @Test
  void aSecondSeekFailsRatherThanDeadlocks() {
    test.seek(1);

    assertThatThrownBy(() -> test.seek(1)).hasMessageContaining("release the last key");
  }

  @Test
  void onlyHeldKeysCanBeSoughtDuringAHold() {
    cursor.hold(new long[0], 0, 0);

    assertThatThrownBy(() -> test.seek(1)).hasMessage("the key is not among those held");
  }
}
