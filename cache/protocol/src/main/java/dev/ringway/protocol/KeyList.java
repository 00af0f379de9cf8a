package dev.ringway.protocol;

/** The keys of a memcached {@code get}, which can share a line with those of other gets. */
public interface KeyList {
  int keys();

  /** Writes each key with a space before it. */
  void writeKeys(Output out);
}
