package dev.ringway.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchmarksTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          node --rounds 0          | --rounds is 0; use 1 to 1000
          router --seconds 9999    | --seconds is 9999.0; use 0.1 to 600
          eviction                 | eviction needs a trace; add the path of one or more
          eviction no-such-file    | the trace no-such-file is not a file
          all --rows no-such-row   | no row ran; docs/benchmarks.md lists the names for --rows
          """)
  void badArgumentsGetOneLineWithTheCause(String args, String message) {
    StringWriter err = new StringWriter();

    int exitCode = Benchmarks.commandLine().setErr(new PrintWriter(err)).execute(args.split(" "));

    assertThat(exitCode).isEqualTo(1);
    assertThat(err.toString().lines()).containsExactly("benchmarks/run: " + message);
  }
}
