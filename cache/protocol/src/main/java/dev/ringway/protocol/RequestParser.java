package dev.ringway.protocol;

/** Reads the requests of one connection. */
public interface RequestParser<R extends Request> {
  /**
   * Reads the request that begins at {@code from}. A malformed one is complete too, with a {@link
   * Request#refusal}.
   *
   * @return false if it has not all arrived. The next call must then be for the same request, so
   *     that a long one is not read again from its beginning each time.
   */
  boolean parse(byte[] bytes, int from, int to, R request);

  /** Forgets what was read after this request, so that it can be parsed again. */
  void rewindTo(R lastUsed);
}
