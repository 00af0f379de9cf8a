package dev.ringway.messaging.rabbitmq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class SpoolTest {
  @Test
  void bodiesPastTheLimitGoToAFileThatEndsWithTheLastOfThem() throws IOException {
    Spool spool = new Spool(4);
    byte[] small = {1, 2, 3};
    byte[] second = {4, 5};
    byte[] third = {6, 7, 8};

    Spool.Body inMemory = spool.hold(small);
    Spool.Body onDisk = spool.hold(second);
    Spool.Body alsoOnDisk = spool.hold(third);

    assertThat(inMemory.read()).isSameAs(small);
    assertThat(onDisk.read()).isEqualTo(second).isNotSameAs(second);
    onDisk.close();
    assertThat(alsoOnDisk.read()).isEqualTo(third);
    alsoOnDisk.close();
    assertThatIOException().isThrownBy(alsoOnDisk::read);
    try (Spool.Body inANewFile = spool.hold(second)) {
      assertThat(inANewFile.read()).isEqualTo(second);
    }
    inMemory.close();
    assertThat(spool.hold(third).read()).isSameAs(third);
  }
}
