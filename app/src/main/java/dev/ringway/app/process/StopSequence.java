package dev.ringway.app.process;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs each step of a stop even if an earlier one fails, since the nodes save last. */
final class StopSequence {
  private @Nullable Throwable firstFault;

  void run(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | Error fault) {
      firstFault = firstFault == null ? fault : firstFault;
    }
  }

  void reportTo(CompletableFuture<Void> end) {
    if (firstFault == null) {
      end.complete(null);
    } else {
      end.completeExceptionally(firstFault);
    }
  }
}
