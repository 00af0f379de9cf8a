package dev.ringway.app.demo;

import dev.ringway.ring.Distribution;
import dev.ringway.ring.Placement;
import java.util.Locale;

/** A way to grow from three nodes to four. */
enum Strategy {
  MODULO("Modulo hashing", Placement.of(Distribution.MODULO), 0.75),
  RING("Plain consistent ring", Placement.of(Distribution.RING), 0.25),
  HANDOVER("Ringway's handover", Placement.DEFAULT, 0);

  final String title;

  @SuppressWarnings("ImmutableEnumChecker") // It is a record of immutable parts.
  final Placement placement;

  final double lossInTheory;

  Strategy(String title, Placement placement, double lossInTheory) {
    this.title = title;
    this.placement = placement;
    this.lossInTheory = lossInTheory;
  }

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
