package dev.ringway.app.cli;

import dev.ringway.app.input.FlagParser;
import dev.ringway.app.input.Parse;
import java.io.PrintWriter;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Both shells get the same script, which turns on zsh's support for bash's completions. */
@Command(name = "completion", description = "Prints a script that completes commands and flags.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class CompletionCommand implements Runnable {
  /** Spelled as they are typed, since the script offers these names. */
  enum Shell {
    bash,
    zsh
  }

  @Spec CommandSpec spec;

  @Parameters(paramLabel = "bash|zsh", converter = ShellName.class, description = "Your shell.")
  Shell shell;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    if (shell == Shell.zsh) {
      out.println("(( $+functions[compdef] )) || { autoload -U compinit && compinit; }");
    }
    out.print(AutoComplete.bash(spec.root().name(), spec.root().commandLine()));
    out.flush();
  }

  static final class ShellName extends FlagParser<Shell> {
    ShellName() {
      super(text -> Parse.choice(text, Shell.class));
    }
  }
}
