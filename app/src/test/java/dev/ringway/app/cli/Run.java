package dev.ringway.app.cli;

import dev.ringway.app.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A command that ran in this JVM. */
public record Run(int exitCode, String out, String err) {
  private static final JsonMapper JSON = new JsonMapper();

  /** The words are separated by single spaces. */
  public static Run of(String line) {
    String[] args = line.isEmpty() ? new String[0] : line.split(" ", -1);
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        Main.commandLine(args)
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(args);
    return new Run(exitCode, out.toString(), err.toString());
  }

  /** Fails unless standard output is one JSON value and nothing else. */
  public JsonNode json() {
    return JSON.readTree(out);
  }
}
