package dev.ringway.app;

import dev.ringway.app.balancer.BalancerCommands;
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
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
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
  private static final Set<String> FLAGS_FOR_A_FILE =
      Set.of("--config", "--admin-port", "--print", "--remove");

  @Spec CommandSpec spec;
  @Mixin ServiceFlags flags = new ServiceFlags();

  @Option(names = "--config", paramLabel = "FILE", description = "A ringway.yaml with an l4.")
  @Nullable Path config;

  @Option(
      names = "--admin-port",
      paramLabel = "PORT",
      converter = Flags.Port.class,
      description = "The port for status, drain, undrain and reload (default: 7070).")
  @Nullable Integer adminPort;

  @Mixin ActionFlags action = new ActionFlags();

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    switch (action.read()) {
      case APPLY -> serve(services());
      case PRINT -> services().forEach(service -> out.println(Tables.print(service)));
      case REMOVE -> remove(out);
    }
  }

  private void serve(List<Service> services) {
    Configuration configuration = new Configuration(/* threads= */ 1, new Origin("l4"));
    configuration.addBalancer("l4", loops -> new RunningL4(services, this::services, loops));
    Servers.serve(configuration, new Control(null, adminPort), new Exposure());
  }

  private void remove(PrintWriter out) {
    List<Target> vips =
        config == null ? List.of(flags.vip()) : services().stream().map(Service::vip).toList();
    List<Target> removed = Tables.remove(vips);
    for (Target vip : vips) {
      out.println(
          (removed.contains(vip) ? "Removed the rules for " : "There are no rules for ")
              + vip
              + ".");
    }
  }

  private List<Service> services() {
    if (config == null) {
      return List.of(flags.service());
    }
    Flags.refuseBesideFile(spec, flag -> FLAGS_FOR_A_FILE.contains(flag.longestName()));
    return new L4Format(config).read();
  }
}
