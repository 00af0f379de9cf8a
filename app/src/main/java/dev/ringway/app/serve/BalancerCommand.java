package dev.ringway.app.serve;

import dev.ringway.app.balancer.BalancerCommands;
import dev.ringway.app.cli.Flags;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.process.Control;
import dev.ringway.app.process.Exposure;
import dev.ringway.app.process.Launch;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What {@code edge}, {@code dns} and {@code l4} share. */
@Command(
    subcommands = {
      BalancerCommands.Status.class,
      BalancerCommands.Drain.class,
      BalancerCommands.Undrain.class,
      BalancerCommands.Reload.class
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class BalancerCommand implements Runnable, ServerCommand {
  @Spec CommandSpec spec;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "A ringway.yaml with a section '${COMMAND-NAME}'.")
  @Nullable Path config;

  @Mixin AdminFlags admin = new AdminFlags();

  abstract Configuration configuration();

  @Override
  public void run() {
    launch().serve();
  }

  @Override
  public final Launch launch() {
    Configuration configuration = configuration();
    return new Launch(configuration, new Control(null, admin.read(configuration)), new Exposure());
  }

  /** Beside a file, only these flags and those of the admin port may be given. */
  final void allowBesideFile(String... flags) {
    Flags.refuseBesideFile(
        spec,
        flag ->
            flag.longestName().equals("--config")
                || AdminFlags.includes(flag)
                || List.of(flags).contains(flag.longestName()));
  }

  final ParameterException misuse(String causeAndFix) {
    return new ParameterException(spec.commandLine(), causeAndFix);
  }
}
