package dev.ringway.client;

import org.jspecify.annotations.Nullable;

/** A call to a cache has failed. The subclass says how. */
public class CacheException extends RuntimeException {
  CacheException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
