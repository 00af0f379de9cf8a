package dev.ringway.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** Collects what is logged. Spring Boot's own extension for that needs JUnit 6. */
final class Output {
  private Output() {}

  static String during(Runnable work) {
    PrintStream console = System.out;
    ByteArrayOutputStream seen = new ByteArrayOutputStream();
    System.setOut(new PrintStream(seen, true, UTF_8));
    try {
      work.run();
    } finally {
      System.setOut(console);
    }
    return seen.toString(UTF_8);
  }
}
