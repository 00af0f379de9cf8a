package dev.ringway.app.process;

import dev.ringway.app.cli.Signals;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes SIGTERM from the JVM, which would exit with 143: to a service manager, a failure. */
final class StopSignal {
  private static final Logger LOG = LoggerFactory.getLogger(StopSignal.class);

  private final AtomicBoolean isStopping = new AtomicBoolean();
  private final Runnable stop;

  private StopSignal(Runnable stop) {
    this.stop = stop;
  }

  static void handle(Runnable stop) {
    Signals.on("TERM", new StopSignal(stop)::received);
  }

  private void received() {
    if (isStopping.compareAndSet(false, true)) {
      stop.run();
    } else {
      LOG.warn(
          "Already stopping, so a further SIGTERM changes nothing. SIGKILL ends the process at once");
    }
  }
}
