package dev.ringway.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SliceTest {
  private final TestStore store = new TestStore(16 * TestStore.MIB);

  @ParameterizedTest
  @ValueSource(ints = {0, 100, 9000, 16_383, 16_384, 16_385, 32_768, 110_000})
  void anySliceIsCopiedWhereverPagesEnd(int length) {
    Random random = new Random(length);
    byte[] value = new byte[length];
    ByteBuffer target = ByteBuffer.allocateDirect(length + 3);
    for (int id = 0; id < 50; id++) {
      store.put(id, length);
      TestStore.fill(value, id, length);
      int from = id % 5 == 0 ? 0 : random.nextInt(length + 1);
      int count = id % 3 == 0 ? length - from : random.nextInt(length - from + 1);

      store.seek(id);
      store.cursor.copyValue(from, count, target.clear().position(3));
      store.cursor.release();

      assertThat(target.flip().position(3)).isEqualTo(ByteBuffer.wrap(value, from, count));
    }
  }

  @Test
  void aSliceBeyondTheValueOrTheTargetIsRefused() {
    store.put(1, 10);
    store.seek(1);

    assertThatThrownBy(() -> store.cursor.copyValue(5, 6, ByteBuffer.allocate(20)))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> store.cursor.copyValue(0, 10, ByteBuffer.allocate(9)))
        .isInstanceOf(IndexOutOfBoundsException.class);
  }
}
