package dev.ringway.app;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "router", description = "Runs a router for the pools in a file.")
final class RouterCommand implements Runnable {
  @Mixin PoolsFile config = new PoolsFile();
  @Mixin Flags.Threads threads = new Flags.Threads();

  @Override
  public void run() {
    Servers.serve(config.read(threads.count));
  }
}
