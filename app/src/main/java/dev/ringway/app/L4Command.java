package dev.ringway.app;

import dev.ringway.app.balancer.BalancerCommands;
import dev.ringway.app.cli.Flags;
import dev.ringway.app.cli.Output;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.config.L4Format;
import dev.ringway.app.input.Origin;
import dev.ringway.app.l4.ActionFlags;
import dev.ringway.app.l4.RunningL4;
import dev.ringway.app.l4.ServiceFlags;
import dev.ringway.app.l4.SetupCommand;
import dev.ringway.check.Target;
import dev.ringway.l4.Service;
import dev.ringway.l4.Tables;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "l4",
    description = "Balances TCP and UDP in the kernel, by NAT or direct routing.",
    subcommands = {
      BalancerCommands.Status.class,
      BalancerCommands.Drain.class,
      BalancerCommands.Undrain.class,
      BalancerCommands.Reload.class,
      SetupCommand.class
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class L4Command implements Runnable {
  private static final Set<String> FLAGS_FOR_A_FILE = Set.of("--config", "--print", "--remove");

  @Spec CommandSpec spec;
  @Mixin ServiceFlags flags = new ServiceFlags();

  @Option(names = "--config", paramLabel = "FILE", description = "A ringway.yaml with an l4.")
  @Nullable Path config;

  @Mixin AdminFlags admin = new AdminFlags();
  @Mixin ActionFlags action = new ActionFlags();
  @Mixin Output output = new Output();

  @Override
  public void run() {
    switch (action.read()) {
      case APPLY -> serve(services());
      case PRINT -> print(services());
      case REMOVE -> remove();
    }
  }

  private void serve(List<Service> services) {
    if (output.isJson()) {
      throw new ParameterException(spec.commandLine(), "--json goes with --print or --remove");
    }
    Configuration configuration = new Configuration(/* threads= */ 1, new Origin("l4"));
    configuration.addBalancer("l4", loops -> new RunningL4(services, this::services, loops));
    Servers.serve(configuration, new Control(null, admin.read(configuration)), new Exposure());
  }

  private void print(List<Service> services) {
    String rules = services.stream().map(Tables::print).collect(Collectors.joining("\n"));
    output.verbatimResult(Map.of("rules", rules), rules);
  }

  private void remove() {
    List<Target> vips =
        config == null ? List.of(flags.vip()) : services().stream().map(Service::vip).toList();
    List<Target> removed = Tables.remove(vips);
    output.result(
        Map.of("removed", removed.stream().map(Target::toString).toList()),
        vips.stream()
            .map(
                vip ->
                    (removed.contains(vip) ? "Removed the rules for " : "There are no rules for ")
                        + vip
                        + ".")
            .toList());
  }

  private List<Service> services() {
    if (config == null) {
      return List.of(flags.service());
    }
    Flags.refuseBesideFile(
        spec, flag -> FLAGS_FOR_A_FILE.contains(flag.longestName()) || AdminFlags.includes(flag));
    return new L4Format(config).read();
  }
}
