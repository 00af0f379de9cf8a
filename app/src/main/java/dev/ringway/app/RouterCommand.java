package dev.ringway.app;

import dev.ringway.app.cli.Flags;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.config.ConfigurationFile;
import dev.ringway.app.config.Scope;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "router", description = "Runs a router for the pools in a file.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RouterCommand implements Runnable {
  @Option(
      names = "--config",
      paramLabel = "FILE",
      required = true,
      description = "A ringway.yaml, or an unchanged nutcracker.yml.")
  Path config;

  @Mixin ControlFlags control = new ControlFlags();
  @Mixin StatsFlags stats = new StatsFlags();
  @Mixin Exposure exposure = new Exposure();
  @Mixin Flags.Threads threads = new Flags.Threads();

  @Override
  public void run() {
    Configuration configuration = ConfigurationFile.readPools(config, threads.count, Scope.POOLS);
    Control chosen = control.read(configuration, /* embeddedByDefault= */ false);
    Servers.serve(configuration, chosen.withStats(stats.read(configuration)), exposure);
  }
}
