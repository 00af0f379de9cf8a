package dev.ringway.app.config;

import dev.ringway.app.cli.Output;
import dev.ringway.app.cli.Resources;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** A test holds the schema's keys and the reader's to each other. */
@Command(name = "schema", description = "Prints the JSON Schema of ringway.yaml, for editors.")
public final class SchemaCommand implements Runnable {
  static final String RESOURCE = "/ringway.schema.json";

  @Mixin Output output = new Output();

  @Override
  public void run() {
    output.encodedResult(Resources.text(RESOURCE));
  }
}
