package dev.ringway.writebehind;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class LedgerTest {
  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
  private static final Key KEY = key(-1);

  private static Key key(int number) {
    return Key.of(Integer.toString(number).getBytes(UTF_8));
  }

  private static Ledger complete() {
    Ledger ledger = Ledger.read(null, NOW);
    ledger.passed(ledger.beginRound(0));
    return ledger;
  }

  @Test
  void onlyItsOwnBarrierMakesANewLedgerComplete() {
    Command.Barrier ofALostOne = complete().beginRound(0);
    Ledger ledger = Ledger.read("not of this format".getBytes(UTF_8), NOW);

    ledger.passed(ofALostOne);
    assertThat(ledger.provesStored(KEY)).isFalse();
    ledger.passed(ledger.beginRound(0));
    assertThat(ledger.provesStored(KEY)).isTrue();
  }

  @Test
  void aKeyIsListedUntilItsLastWriteIsStored() {
    Ledger before = complete();
    long first = before.beginWrite(KEY, NOW).version();
    long second = before.beginWrite(KEY, NOW.minusSeconds(3600)).version();
    Ledger ledger = Ledger.read(before.toBytes(), NOW);

    assertThat(ledger.stored(KEY, first)).isFalse();
    assertThat(ledger.provesStored(KEY)).isFalse();
    assertThat(ledger.stored(KEY, second)).isTrue();
    assertThat(ledger.provesStored(KEY)).isTrue();
  }

  @Test
  void aBarrierClearsTheWriteOfTheDeadButNotOneThatItOvertook() {
    Ledger ledger = complete();
    ledger.beginWrite(key(1), NOW);
    Ledger.Listing overtaken = ledger.beginWrite(KEY, NOW);
    Command.Barrier barrier = ledger.beginRound(0);

    ledger.endWrite(KEY, overtaken);
    ledger.passed(barrier);

    assertThat(ledger.provesStored(key(1))).isTrue();
    assertThat(ledger.provesStored(KEY)).isFalse();
  }

  @Test
  void aWriteIsListedAgainInTheSuccessorOfALostLedger() {
    Ledger.Listing listing = complete().beginWrite(KEY, NOW);
    Ledger successor = complete();

    successor.endWrite(KEY, listing);

    assertThat(successor.provesStored(KEY)).isFalse();
  }

  @Test
  void aSuccessorsVersionsAreHigherThoughItsClockIsBehind() {
    Instant later = NOW.plusSeconds(600);
    long last = complete().beginWrite(KEY, later).version();
    Instant behind = later.minusSeconds(59);

    assertThat(Ledger.read(null, behind).beginWrite(KEY, behind).version()).isGreaterThan(last);
  }

  @Test
  void aFullLedgerForgetsItsKeysAndProvesNothing() {
    Ledger ledger = complete();
    Command.Barrier beforeTheWrites = ledger.beginRound(0);
    for (int i = 0; i <= Ledger.MAX_KEYS; i++) {
      ledger.beginWrite(key(i), NOW);
    }
    ledger.passed(beforeTheWrites);

    assertThat(ledger.toBytes()).hasSizeLessThan(100);
    assertThat(ledger.provesStored(key(0))).isFalse();
  }
}
