package dev.ringway.messaging.engine;

import dev.ringway.messaging.Message;
import java.util.List;
import java.util.function.Supplier;

/** A user's handler of any of the three kinds. */
@FunctionalInterface
interface Handling<T> {
  Supplier<byte[]> NO_RESULT = () -> new byte[0];

  /** Calls the handler, and returns what encodes its result if a sender wants that. */
  Supplier<byte[]> call(List<Message<T>> batch) throws Exception;
}
