package dev.ringway.app.l4;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What a command does with its changes to the kernel. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ActionFlags {
  public enum Action {
    APPLY,
    PRINT,
    REMOVE
  }

  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(names = "--print", description = "Only shows what it would do. Needs no privileges.")
  boolean prints;

  @Option(names = "--remove", description = "Undoes it.")
  boolean removes;

  public Action read() {
    if (prints && removes) {
      throw new ParameterException(spec.commandLine(), "give either --print or --remove");
    }
    return prints ? Action.PRINT : removes ? Action.REMOVE : Action.APPLY;
  }
}
