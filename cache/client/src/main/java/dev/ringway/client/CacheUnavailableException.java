package dev.ringway.client;

/**
 * A server is down, silent or refused the request. A write or an invalidation may or may not have
 * taken effect, so the cache may still hold the old value.
 */
public final class CacheUnavailableException extends CacheException {
  public CacheUnavailableException(String message) {
    super(message, null);
  }
}
