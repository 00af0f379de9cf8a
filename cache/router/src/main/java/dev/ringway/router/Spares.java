package dev.ringway.router;

import java.util.ArrayDeque;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * Objects that one thread uses again, so that routing makes no garbage. The last one given back is
 * the first taken, being the likeliest to be in the processor's cache.
 */
final class Spares<T> {
  private static final int KEPT_BYTES = 16 << 20;

  private final ArrayDeque<T> spares = new ArrayDeque<>();
  private final Supplier<T> maker;
  private final ToIntFunction<T> bytesOf;
  private int keptBytes;

  Spares(Supplier<T> maker, ToIntFunction<T> bytesOf) {
    this.maker = maker;
    this.bytesOf = bytesOf;
  }

  T take() {
    T spare = spares.pollLast();
    if (spare == null) {
      return maker.get();
    }
    keptBytes -= bytesOf.applyAsInt(spare);
    return spare;
  }

  void give(T spare) {
    int bytes = bytesOf.applyAsInt(spare);
    if (bytes <= KEPT_BYTES - keptBytes) {
      keptBytes += bytes;
      spares.addLast(spare);
    }
  }
}
