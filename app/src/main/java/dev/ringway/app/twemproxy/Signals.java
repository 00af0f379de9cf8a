package dev.ringway.app.twemproxy;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The signals that twemproxy outlives, each of which would end or halt a JVM. */
final class Signals {
  private static final Logger LOG = LoggerFactory.getLogger(Signals.class);

  private Signals() {}

  static void answerAsTwemproxy(Runnable reopenLog) {
    on(
        "HUP",
        () -> {
          reopenLog.run();
          LOG.info("SIGHUP opens the file of -o again, and does not read the configuration");
        });
    for (String name : List.of("TTIN", "TTOU")) {
      on(name, () -> LOG.info("SIG{} has no effect; to log more or less, restart with -v", name));
    }
    on("USR1", () -> LOG.info("SIGUSR1 has no effect"));
    // A JVM exits with 143, which a unit written for twemproxy takes for a failure.
    on("TERM", () -> System.exit(0));
  }

  /** The JDK supports sun.misc.Signal, but javac warns of it in a way that cannot be turned off. */
  private static void on(String name, Runnable action) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      Object answer =
          Proxy.newProxyInstance(
              handler.getClassLoader(),
              new Class<?>[] {handler},
              (self, method, args) -> {
                action.run();
                return null;
              });
      signal
          .getMethod("handle", signal, handler)
          .invoke(null, signal.getConstructor(String.class).newInstance(name), answer);
    } catch (InvocationTargetException refused) {
      LOG.warn("SIG{} keeps its usual effect: {}", name, String.valueOf(refused.getCause()));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this JVM lacks the module jdk.unsupported", e);
    }
  }
}
