package dev.ringway.app.twemproxy;

import dev.ringway.app.cli.Signals;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The signals that twemproxy outlives, each of which would end or halt a JVM. */
final class TwemproxySignals {
  private static final Logger LOG = LoggerFactory.getLogger(TwemproxySignals.class);

  private TwemproxySignals() {}

  static void answer(Runnable reopenLog) {
    Signals.on(
        "HUP",
        () -> {
          reopenLog.run();
          LOG.info("SIGHUP opens the file of -o again, and does not read the configuration");
        });
    for (String name : List.of("TTIN", "TTOU")) {
      Signals.on(
          name, () -> LOG.info("SIG{} has no effect; to log more or less, restart with -v", name));
    }
    Signals.on("USR1", () -> LOG.info("SIGUSR1 has no effect"));
  }
}
