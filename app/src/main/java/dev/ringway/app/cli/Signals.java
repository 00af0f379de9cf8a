package dev.ringway.app.cli;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import org.slf4j.LoggerFactory;

/** Takes signals from the JVM. */
public final class Signals {
  private Signals() {}

  /** The JDK supports sun.misc.Signal, but javac warns of it in a way that cannot be turned off. */
  public static void on(String name, Runnable action) {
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
      LoggerFactory.getLogger(Signals.class)
          .warn("SIG{} keeps its usual effect: {}", name, String.valueOf(refused.getCause()));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this JVM lacks the module jdk.unsupported", e);
    }
  }
}
