package dev.ringway.app;

import dev.ringway.app.balancer.BalancerCommands;
import dev.ringway.app.cli.Flags;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.config.DnsFormat;
import dev.ringway.app.dns.NameFlags;
import dev.ringway.app.dns.RunningDns;
import dev.ringway.app.input.Origin;
import dev.ringway.dns.DnsServer;
import dev.ringway.dns.DnsSettings;
import dev.ringway.transport.Address;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "dns",
    description = "Runs an authoritative DNS server that answers with healthy addresses.",
    subcommands = {
      BalancerCommands.Status.class,
      BalancerCommands.Drain.class,
      BalancerCommands.Undrain.class,
      BalancerCommands.Reload.class
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DnsCommand implements Runnable {
  private static final Set<String> FLAGS_FOR_A_FILE = Set.of("--config", "--threads");

  @Spec CommandSpec spec;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      converter = Flags.Port.class,
      description = "The port for UDP and TCP (default: ${DEFAULT-VALUE}).")
  int port = 53;

  @Option(
      names = "--bind",
      paramLabel = "HOST",
      description = "The address of that port (default: ${DEFAULT-VALUE}).")
  String bind = Address.loopback(0).host();

  @Mixin NameFlags name = new NameFlags();

  @Option(names = "--config", paramLabel = "FILE", description = "A ringway.yaml with a dns.")
  @Nullable Path config;

  @Mixin AdminFlags admin = new AdminFlags();
  @Mixin Flags.Threads threads = new Flags.Threads();

  @Override
  public void run() {
    Configuration configuration = configuration();
    Servers.serve(configuration, new Control(null, admin.read(configuration)), new Exposure());
  }

  Configuration configuration() {
    Configuration configuration = new Configuration(threads.count, new Origin("dns"));
    if (config != null) {
      Flags.refuseBesideFile(
          spec, flag -> FLAGS_FOR_A_FILE.contains(flag.longestName()) || AdminFlags.includes(flag));
      new DnsFormat(config).addTo(configuration);
    } else {
      DnsSettings settings = fromFlags();
      configuration.claim(settings.addresses().get(0), new Origin("--port"));
      configuration.addBalancer(
          "dns", loops -> new RunningDns(DnsServer.start(settings, loops), () -> settings));
    }
    return configuration;
  }

  private DnsSettings fromFlags() {
    try {
      return name.settings(new Address.Tcp(bind.replaceFirst("^\\[(.*)]$", "$1"), port));
    } catch (IllegalArgumentException unfit) {
      throw new ParameterException(spec.commandLine(), String.valueOf(unfit.getMessage()));
    }
  }
}
