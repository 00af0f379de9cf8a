package dev.ringway.testkit;

import java.util.List;

/** Runs the checkout's {@code ./ringway}, as a user would. */
public final class Launcher {
  private Launcher() {}

  /** Starts a server, and returns once it listens on the port, which the arguments must name. */
  public static RealServer start(int port, String... args) {
    return RealServer.start(command(args), port);
  }

  /** Starts a cache node on a free port. */
  public static RealServer node(String... extraArgs) {
    int port = Ports.free();
    ProcessBuilder command = command("node", "--memcache-port", Integer.toString(port));
    command.command().addAll(List.of(extraArgs));
    return RealServer.start(command, port);
  }

  /** Runs a command that ends by itself. */
  public static Finished run(String... args) {
    return Finished.run(command(args));
  }

  /** Returns the command unstarted, for a caller that sets its environment, folder or input. */
  public static ProcessBuilder command(String... args) {
    ProcessBuilder command = new ProcessBuilder(Checkout.root().resolve("ringway").toString());
    command.command().addAll(List.of(args));
    return command;
  }
}
