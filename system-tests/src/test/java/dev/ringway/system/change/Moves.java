package dev.ringway.system.change;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** Those of a trial's 300 untouched keys that changed their server, as the servers tell it. */
record Moves(List<Move> all) {
  /** The smallest change here moves some 75, so that chance never brings it down to this. */
  private static final int MANY = 15;

  /** A lost key has gone to null. */
  record Move(String from, String to) {}

  void assertNone() {
    assertThat(all).isEmpty();
  }

  void assertMany() {
    assertThat(all).hasSizeGreaterThan(MANY);
  }

  void assertManyAndOnlyTo(String address) {
    assertMany();
    assertThat(all).extracting(Move::to).containsOnly(address);
  }

  void assertManyAndOnlyFrom(String address) {
    assertMany();
    assertThat(all).extracting(Move::from).containsOnly(address);
  }
}
