package dev.ringway.benchmarks.clients;

import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A connected client library, used in its fastest way. Any thread may make blocking calls. */
interface Adapter {
  /** Longer than any run. */
  int LIFE_SECONDS = 86_400;

  /** A call that has been begun. */
  interface Pending<T> {
    @Nullable T await() throws Exception;
  }

  byte @Nullable [] get(String key) throws Exception;

  void put(String key, byte[] value) throws Exception;

  /** Returns the values by the positions of their keys. */
  IntFunction<byte @Nullable []> getAll(List<String> keys) throws Exception;

  Pending<byte[]> beginGet(String key);

  Pending<?> beginPut(String key, byte[] value);

  /** Sends the calls that were begun, if the library gathers them. */
  default void flush() {}
}
