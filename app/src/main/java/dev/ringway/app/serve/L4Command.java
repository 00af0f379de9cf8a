package dev.ringway.app.serve;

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
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "l4",
    description = "Balances TCP and UDP in the kernel, by NAT or direct routing.",
    subcommands = {SetupCommand.class})
public final class L4Command extends BalancerCommand {

  @Mixin ServiceFlags flags = new ServiceFlags();

  @Mixin ActionFlags action = new ActionFlags();
  @Mixin Output output = new Output();

  @Override
  public void run() {
    switch (action.read()) {
      case APPLY -> serve();
      case PRINT -> print(services());
      case REMOVE -> remove();
    }
  }

  private void serve() {
    if (output.isJson()) {
      throw misuse("--json goes with --print or --remove");
    }
    launch().serve();
  }

  @Override
  Configuration configuration() {
    List<Service> services = services();
    Configuration configuration = new Configuration(/* threads= */ 1, new Origin("l4"));
    configuration.addBalancer("l4", loops -> new RunningL4(services, this::services, loops));
    return configuration;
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
    allowBesideFile("--print", "--remove");
    return new L4Format(config).read();
  }
}
