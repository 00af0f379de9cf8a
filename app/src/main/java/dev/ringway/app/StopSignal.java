package dev.ringway.app;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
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

  /** The JDK keeps this class for the purpose, but the compiler warns of every direct use. */
  static void handle(Runnable stop) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      MethodHandle received =
          MethodHandles.lookup()
              .bind(
                  new StopSignal(stop),
                  "received",
                  MethodType.methodType(void.class, Object.class));
      signal
          .getMethod("handle", signal, handler)
          .invoke(
              null,
              signal.getConstructor(String.class).newInstance("TERM"),
              MethodHandleProxies.asInterfaceInstance(handler, received));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this Java cannot handle SIGTERM", e);
    }
  }

  void received(Object signal) {
    if (isStopping.compareAndSet(false, true)) {
      stop.run();
    } else {
      LOG.warn(
          "Already stopping, so a further {} changes nothing. SIGKILL ends the process at once",
          signal);
    }
  }
}
