package dev.ringway.app.l4;

import dev.ringway.app.cli.Output;
import dev.ringway.app.input.FlagParser;
import dev.ringway.check.Target;
import dev.ringway.l4.BackendSetup;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs on a backend, not on the balancer. */
@Command(name = "setup", description = "Makes this machine a backend for direct routing.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class SetupCommand implements Runnable {
  record Result(String vip, boolean isBackend) {}

  @Option(
      names = "--vip",
      paramLabel = "ADDRESS",
      required = true,
      converter = Vip.class,
      description = "The virtual address.")
  BackendSetup setup;

  @Mixin ActionFlags action = new ActionFlags();
  @Mixin Output output = new Output();

  @Override
  public void run() {
    String vip = setup.vip().host();
    switch (action.read()) {
      case PRINT -> output.verbatimResult(Map.of("commands", setup.toString()), setup.toString());
      case APPLY -> {
        setup.apply();
        output.result(
            new Result(vip, true),
            "This machine accepts packets for " + vip + ", until its next boot.");
      }
      case REMOVE -> {
        setup.remove();
        output.result(new Result(vip, false), "This machine is no backend of " + vip + " now.");
      }
    }
  }

  static final class Vip extends FlagParser<BackendSetup> {
    Vip() {
      super(text -> new BackendSetup(Target.parse(text)));
    }
  }
}
