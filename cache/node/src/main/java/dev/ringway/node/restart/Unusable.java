package dev.ringway.node.restart;

/** Why a snapshot is not served, as a clause for the operator. */
final class Unusable extends RuntimeException {
  Unusable(String reason) {
    super(reason);
  }

  static Unusable damaged(String how) {
    return new Unusable("it is damaged (" + how + ")");
  }
}
