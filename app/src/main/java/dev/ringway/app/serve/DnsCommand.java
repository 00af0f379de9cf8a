package dev.ringway.app.serve;

import dev.ringway.app.cli.Flags;
import dev.ringway.app.cli.PortFlags;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.config.DnsFormat;
import dev.ringway.app.dns.NameFlags;
import dev.ringway.app.dns.RunningDns;
import dev.ringway.app.input.Origin;
import dev.ringway.dns.DnsServer;
import dev.ringway.dns.DnsSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "dns",
    description = "Runs an authoritative DNS server that answers with healthy addresses.")
public final class DnsCommand extends BalancerCommand {
  private static final int DEFAULT_PORT = 53;

  @Mixin PortFlags listen = new PortFlags();

  @Mixin NameFlags name = new NameFlags();

  @Mixin Flags.Threads threads = new Flags.Threads();

  @Override
  Configuration configuration() {
    Configuration configuration = new Configuration(threads.count, new Origin("dns"));
    if (config != null) {
      allowBesideFile("--threads");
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
      return name.settings(listen.address(DEFAULT_PORT));
    } catch (IllegalArgumentException unfit) {
      throw misuse(String.valueOf(unfit.getMessage()));
    }
  }
}
