package dev.ringway.app.cli;

import dev.ringway.app.admin.Json;
import dev.ringway.app.input.Spelling;
import java.io.PrintWriter;
import java.util.HexFormat;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * The {@code --json} flag, and what a command prints. With it, standard output has only the result.
 * Nothing that is printed here can steer a terminal.
 */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class Output {
  static final String FLAG = "--json";

  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(names = FLAG, description = "Prints the result, or the error, as JSON.")
  boolean json;

  private boolean hasResult;

  /** Whether the command printed a result, which then stands in for an error that follows. */
  static boolean hasResult(CommandLine command) {
    return command.getMixins().values().stream()
        .anyMatch(mixin -> mixin instanceof Output output && output.hasResult);
  }

  public boolean isJson() {
    return json;
  }

  /** Where to tell what is going on. */
  public PrintWriter progress() {
    return json ? command.commandLine().getErr() : command.commandLine().getOut();
  }

  /** Prints a line of progress. */
  public void say(String line) {
    progress().println(Spelling.printable(line));
    progress().flush();
  }

  /** Prints the one or the other, as the user has asked. */
  public void result(Object asJson, List<String> asText) {
    if (json) {
      encodedResult(Json.write(asJson));
    } else {
      asText.forEach(this::say);
    }
  }

  public void result(Object asJson, String asText) {
    result(asJson, List.of(asText));
  }

  /** For text of Ringway's own, with its line ends and tabs. */
  public void verbatimResult(Object asJson, String asText) {
    if (json) {
      encodedResult(Json.write(asJson));
    } else {
      progress().println(asText);
    }
  }

  /** Passes on a line of JSON, such as an answer of the admin API. */
  public void encodedResult(String line) {
    PrintWriter out = command.commandLine().getOut();
    out.print(inAscii(line));
    out.flush();
    hasResult = true;
  }

  /** JSON escapes only some of the characters that a terminal obeys, and a locale may lack any. */
  public static String inAscii(String json) {
    StringBuilder ascii = new StringBuilder(json.length());
    for (int i = 0; i < json.length(); i++) {
      char unit = json.charAt(i);
      if (unit <= '~') {
        ascii.append(unit);
      } else {
        ascii.append("\\u").append(HexFormat.of().toHexDigits(unit));
      }
    }
    return ascii.toString();
  }
}
