package dev.ringway.client;

/** The call was shed: too many calls or loads are waiting, or the circuit breaker is open. */
public final class CacheOverloadedException extends CacheException {
  public CacheOverloadedException(String message) {
    super(message, null);
  }
}
