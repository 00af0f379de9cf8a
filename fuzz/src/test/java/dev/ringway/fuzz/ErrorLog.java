package dev.ringway.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** A server catches its own faults and logs them with their stack, which here is a finding. */
final class ErrorLog {
  private static final ByteArrayOutputStream LOGGED = new ByteArrayOutputStream();
  private static final PrintStream LOG = new PrintStream(LOGGED, true, UTF_8);

  private ErrorLog() {}

  static void requireEmptyAfter(Check.Oracle oracle, byte[] input) throws Exception {
    PrintStream usual = System.err;
    LOGGED.reset();
    System.setErr(LOG);
    try {
      oracle.verify(input);
    } finally {
      System.setErr(usual);
    }
    String log = LOGGED.toString(UTF_8);
    Oracles.require(!log.contains("\n\tat "), log);
  }
}
