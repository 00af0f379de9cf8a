package dev.ringway.balance;

/**
 * Whether one backend is fit for requests. Checks and requests each have a veto, so a backend that
 * passes its checks and fails its requests is still kept out. Safe on any thread.
 */
final class Health {
  private static final int MOST_DOUBLINGS = 5;
  private static final double FIRST_WARMTH = 0.1;

  private volatile HealthRules rules;
  private volatile boolean passesChecks = true;

  /** When it became, or will become, fit again. */
  private volatile long backNanos;

  /** Whether requests have failed since the last that succeeded. */
  private volatile boolean isSuspect;

  private int contraryChecks;
  private int failuresInARow;
  private int ejectionsInARow;

  /** One that is there from the start has nobody to be slower than. */
  Health(HealthRules rules, boolean isWarm, long nowNanos) {
    this.rules = rules;
    backNanos = isWarm ? nowNanos - Long.MAX_VALUE / 2 : nowNanos;
  }

  void follow(HealthRules newRules) {
    rules = newRules;
  }

  boolean passesChecks() {
    return passesChecks;
  }

  boolean isUp(long nowNanos) {
    return passesChecks && nowNanos - backNanos >= 0;
  }

  /** The part of its weight that it should get, which rises to 1 during a slow start. */
  double warmth(long nowNanos) {
    long ramp = rules.slowStart().toNanos();
    long since = nowNanos - backNanos;
    return since >= ramp ? 1 : Math.max(FIRST_WARMTH, (double) since / ramp);
  }

  synchronized void checked(boolean passed, long nowNanos) {
    contraryChecks = passed == passesChecks ? 0 : contraryChecks + 1;
    if (contraryChecks >= (passed ? rules.rise() : rules.fall())) {
      contraryChecks = 0;
      if (passed) {
        backNanos = nowNanos;
      }
      passesChecks = passed;
    }
  }

  void succeeded() {
    if (isSuspect) {
      clearSuspicion();
    }
  }

  private synchronized void clearSuspicion() {
    failuresInARow = 0;
    ejectionsInARow = 0;
    isSuspect = false;
  }

  /** Requests that were in flight when it was taken out do not lengthen its absence. */
  synchronized void failed(long nowNanos) {
    isSuspect = true;
    if (rules.failures() > 0 && isUp(nowNanos) && ++failuresInARow >= rules.failures()) {
      backNanos =
          nowNanos + (rules.ejection().toNanos() << Math.min(ejectionsInARow++, MOST_DOUBLINGS));
    }
  }
}
