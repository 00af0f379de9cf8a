package dev.ringway.app;

import dev.ringway.app.config.Configuration;
import dev.ringway.app.config.Scope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "router", description = "Runs a router for the pools in a file.")
final class RouterCommand implements Runnable {
  @Mixin PoolsFile config = new PoolsFile();
  @Mixin ControlFlags control = new ControlFlags();
  @Mixin Exposure exposure = new Exposure();
  @Mixin Flags.Threads threads = new Flags.Threads();

  @Override
  public void run() {
    Configuration configuration = config.read(threads.count, Scope.POOLS);
    Servers.serve(
        configuration, control.read(configuration, /* embeddedByDefault= */ false), exposure);
  }
}
