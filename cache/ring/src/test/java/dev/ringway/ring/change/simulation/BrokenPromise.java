package dev.ringway.ring.change.simulation;

/** A run showed something that the cache promises never to do. */
final class BrokenPromise extends AssertionError {
  BrokenPromise(String message) {
    super(message);
  }
}
