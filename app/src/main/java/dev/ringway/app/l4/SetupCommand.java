package dev.ringway.app.l4;

import dev.ringway.app.input.FlagParser;
import dev.ringway.check.Target;
import dev.ringway.l4.BackendSetup;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs on a backend, not on the balancer. */
@Command(name = "setup", description = "Makes this machine a backend for direct routing.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class SetupCommand implements Runnable {
  @Spec CommandSpec spec;

  @Option(
      names = "--vip",
      paramLabel = "ADDRESS",
      required = true,
      converter = Vip.class,
      description = "The virtual address.")
  BackendSetup setup;

  @Mixin ActionFlags action = new ActionFlags();

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    String vip = setup.vip().host();
    switch (action.read()) {
      case PRINT -> out.println(setup);
      case APPLY -> {
        setup.apply();
        out.println("This machine accepts packets for " + vip + ", until its next boot.");
      }
      case REMOVE -> {
        setup.remove();
        out.println("This machine is no backend of " + vip + " now.");
      }
    }
  }

  static final class Vip extends FlagParser<BackendSetup> {
    Vip() {
      super(text -> new BackendSetup(Target.parse(text)));
    }
  }
}
