package dev.ringway.protocol;

/** The reserved key under which each server of a ring holds that ring's state. */
public final class MarkerKey {
  public static final String NAME = "__ringway_ring_marker_1__";

  private MarkerKey() {}
}
