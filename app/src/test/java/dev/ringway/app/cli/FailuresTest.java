package dev.ringway.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.app.input.Failure;
import dev.ringway.app.input.Spelling;
import dev.ringway.testkit.Manual;
import dev.ringway.testkit.Ports;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** What a script gets from a command that fails. */
class FailuresTest {
  @ParameterizedTest
  @CsvSource({
    "ring add, misuse, 2",
    "ring plan weight a heavy, misuse, 2",
    "check /dev/null, misuse, 2",
    "locate --config absent.yaml, configuration, 3",
    "queue status --broker nowhere, configuration, 3",
    "ring status --admin @, unreachable, 4",
    "purge /x --admin @, unreachable, 4"
  })
  void aFailureHasItsKindInJsonAndInItsExitCode(String command, String kind, int exitCode) {
    String line = command.replace("@", "" + Ports.free());
    Run plain = Run.of(line);
    Run forScripts = Run.of(line + " --json");

    assertThat(plain.exitCode()).isEqualTo(exitCode);
    assertThat(plain.out()).isEmpty();
    assertThat(forScripts.exitCode()).isEqualTo(exitCode);
    assertThat(forScripts.json().get("kind").asString()).isEqualTo(kind);
    assertThat(plain.err()).contains(forScripts.json().get("error").asString());
  }

  @Test
  void theManualHasEveryExitCode() {
    for (Failure failure : Failure.values()) {
      assertThat(Manual.page("command-line.md").text())
          .contains(
              "| %d | `%s` |".formatted(failure.exitCode(), Spelling.normalize(failure.name())));
    }
  }

  @Test
  void evenAFaultOfRingwaysOwnIsOneLine() {
    Runnable faulty =
        () -> {
          throw new IllegalStateException("odd");
        };
    StringWriter err = new StringWriter();
    int exitCode =
        new CommandLine(CommandSpec.wrapWithoutInspection(faulty))
            .setErr(new PrintWriter(err))
            .setExecutionExceptionHandler(new Failures())
            .execute();

    assertThat(exitCode).isEqualTo(1);
    assertThat(err.toString()).contains("odd", "report").hasLineCount(1);
  }
}
