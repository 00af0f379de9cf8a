package dev.ringway.balance;

/**
 * A backend as it is configured.
 *
 * @param name decides its keys and its sticky id, so every balancer must give it the same one
 * @param target whatever the caller needs to reach it
 */
public record Member<T>(String name, int weight, T target) {
  private static final int MAX_WEIGHT = 10_000;

  public Member {
    if (name.isBlank()) {
      throw new IllegalArgumentException("a backend's name is blank; give one");
    }
    if (weight < 1 || weight > MAX_WEIGHT) {
      throw new IllegalArgumentException(
          "the weight of %s is %d; use 1 to %d, or drain it".formatted(name, weight, MAX_WEIGHT));
    }
  }
}
