package dev.ringway.protocol;

/** A request that shows its keys, so that memcached gets can share one line. */
public interface KeyList extends Message {
  /** Whether it is a memcached {@code get}. Only then may {@link #writeKeys} be called. */
  boolean isPlainGet();

  int keys();

  /** The request that these keys are all or some of. */
  Request whole();

  /** The argument of {@link #whole} that holds the given key. */
  int keyArgument(int key);

  /** Writes each key with a space before it. */
  void writeKeys(Output out);
}
