package dev.ringway.app.twemproxy;

import dev.ringway.app.cli.ThisJvm;
import dev.ringway.app.input.UserException;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * A JVM cannot fork, so it starts a second one in a session of its own. That one's output comes
 * through a pipe until it is ready, and after that goes nowhere: whoever reads the first one's
 * output sees it end.
 */
public final class Daemon {
  private static final String PROPERTY = "ringway.daemon";

  private Daemon() {}

  static boolean isThisProcess() {
    return Boolean.getBoolean(PROPERTY);
  }

  /**
   * Returns 0 once the daemon serves, or else its exit code. What it says meanwhile is passed on.
   */
  public static int start(List<String> args, String readyText, PrintWriter err)
      throws IOException, InterruptedException {
    Process daemon = spawn(args);
    try (BufferedReader output = daemon.inputReader()) {
      for (String line; (line = output.readLine()) != null; ) {
        if (line.startsWith(readyText)) {
          return 0;
        }
        err.println(line);
      }
    }
    return Math.max(1, daemon.waitFor());
  }

  private static Process spawn(List<String> args) {
    List<String> command = new ArrayList<>(List.of("setsid"));
    command.addAll(ThisJvm.command());
    command.add("-D" + PROPERTY + "=true");
    command.addAll(ThisJvm.ringway(args.toArray(String[]::new)));
    try {
      return new ProcessBuilder(command)
          .redirectInput(new File("/dev/null"))
          .redirectErrorStream(true)
          .start();
    } catch (IOException e) {
      throw new UserException(
          "-d needs the program setsid; install util-linux, or leave -d out and let a service manager run the router");
    }
  }
}
