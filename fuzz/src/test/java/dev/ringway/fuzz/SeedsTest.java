package dev.ringway.fuzz;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Replays the seeds, which include all that the fuzzer has ever found. */
class SeedsTest {
  @ParameterizedTest
  @EnumSource
  void everySeedPassesItsCheck(Target target) throws IOException {
    Seeds.of(target).forEach(target::verify);
  }
}
