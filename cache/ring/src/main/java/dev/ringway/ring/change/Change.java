package dev.ringway.ring.change;

/**
 * A change under way.
 *
 * @param target the members that were asked for
 * @param aborted whether keys are going back from the target, after an abort in {@link Step#MOVE}
 */
public record Change(Members target, Step step, boolean aborted) {
  Change at(Step next) {
    return new Change(target, next, aborted);
  }
}
