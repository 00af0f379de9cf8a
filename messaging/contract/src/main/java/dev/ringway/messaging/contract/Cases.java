package dev.ringway.messaging.contract;

/** A group of tests. */
public interface Cases {
  Rig rig();
}
