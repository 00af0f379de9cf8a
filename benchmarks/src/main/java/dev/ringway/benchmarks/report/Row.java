package dev.ringway.benchmarks.report;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Ringway's figure beside those of the peers that ran, if any did.
 *
 * @param target the least {@link #ratio} that we aim for
 */
public record Row(String name, Unit unit, Figure ours, List<Figure> peers, double target) {
  public static final double NO_TARGET = 0;

  /** Puts the row in which we are furthest behind first, and those without a peer last. */
  public static final Comparator<Row> WORST_FIRST =
      Comparator.comparingDouble(row -> row.ratio().orElse(Double.MAX_VALUE));

  Optional<Figure> bestPeer() {
    return peers.stream().min(Comparator.comparingDouble(this::advantageOver));
  }

  /** Returns our advantage over the best peer: above 1, we lead. */
  Optional<Double> ratio() {
    return bestPeer().map(this::advantageOver);
  }

  private double advantageOver(Figure peer) {
    return unit.advantage(ours.value(), peer.value());
  }
}
