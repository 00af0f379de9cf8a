package dev.ringway.store;

/** Which items a full store gives up. */
public enum Eviction {
  /** The default. New items are on probation, so a scan cannot push out the items in use. */
  SCAN_RESISTANT,

  /** Second-chance LRU: the oldest item goes, unless it was used since it was last the oldest. */
  LRU
}
