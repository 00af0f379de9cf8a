package dev.ringway.ring.change.simulation;

/** A mistake that can be planted in the models, to show that the simulation notices it. */
enum Bug {
  NONE,
  SKIP_GATHER,
  PARTY_REHASHES,
  ABORT_AS_PLAIN_REVERSE,
  SUCCESSOR_DOES_NOT_OUTWAIT,
  SUCCESSOR_LEAVES_OLD_CONNECTIONS,
  LEFTOVERS_STAY,
  PARTY_DOES_NOT_DRAIN,
  REPLY_CHECKED_AGAINST_NEWEST_LEASE,
  ACKNOWLEDGEMENTS_SETTLE,
  NO_CUT_OFF,
  TASK_OVERTAKES_JOBS
}
