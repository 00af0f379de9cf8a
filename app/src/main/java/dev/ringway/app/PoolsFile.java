package dev.ringway.app;

import dev.ringway.app.config.Configuration;
import dev.ringway.app.config.ConfigurationFile;
import dev.ringway.app.config.Scope;
import dev.ringway.app.input.Origin;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The {@code --config} flag of the commands that need only a file's pools. */
@SuppressWarnings("NullAway.Init") // picocli sets the field.
final class PoolsFile {
  @Option(
      names = "--config",
      paramLabel = "FILE",
      required = true,
      description = "A ringway.yaml, or an unchanged nutcracker.yml.")
  Path file;

  Configuration read(int threads, Scope scope) {
    Configuration configuration = ConfigurationFile.read(file, threads, scope);
    if (configuration.routes().isEmpty()) {
      throw new Origin(file.toString())
          .problem("the file has no pools; add one, or run its nodes with 'ringway up --config'");
    }
    configuration.removeNodes();
    return configuration;
  }
}
