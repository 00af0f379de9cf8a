package dev.ringway.app.cli;

import dev.ringway.app.admin.Json;
import dev.ringway.app.input.Failure;
import dev.ringway.app.input.Spelling;
import dev.ringway.app.input.UserException;
import dev.ringway.l4.KernelException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever a command throws into a message, and an exit code. */
public final class Failures implements IParameterExceptionHandler, IExecutionExceptionHandler {
  private static final String TRACE_PROPERTY = "ringway.stackTraces";

  /** What {@code --json} prints in place of a result. */
  record Report(String error, String kind) {}

  @Override
  public int handleParseException(ParameterException misuse, String[] args) {
    CommandLine command = misuse.getCommandLine();
    int exitCode = report(command, List.of(args), Failure.MISUSE, describe(misuse));
    PrintWriter err = command.getErr();
    boolean onlyGroups =
        !command.getSubcommands().isEmpty() && !(command.getCommand() instanceof Runnable);
    if (onlyGroups && !(misuse instanceof UnmatchedArgumentException)) {
      command.usage(err);
    } else {
      err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    }
    err.flush();
    return exitCode;
  }

  @Override
  public int handleExecutionException(Exception thrown, CommandLine command, ParseResult parsed) {
    List<String> args = parsed.originalArgs();
    if (thrown instanceof UserException known) {
      return report(command, args, known.failure(), String.valueOf(known.getMessage()));
    } else if (thrown instanceof KernelException) {
      return report(command, args, Failure.FAILED, String.valueOf(thrown.getMessage()));
    } else if (Boolean.getBoolean(TRACE_PROPERTY)) {
      thrown.printStackTrace(command.getErr());
    }
    String advice = "Please report this; RINGWAY_JAVA_OPTS=-D%s=true shows where it happened.";
    return report(
        command,
        args,
        Failure.FAILED,
        Spelling.printable("Unexpected " + thrown + ". " + advice.formatted(TRACE_PROPERTY)));
  }

  /** {@code --json} is sought in the arguments, since parsing may have stopped before it. */
  private static int report(
      CommandLine command, List<String> args, Failure failure, String message) {
    PrintWriter err = command.getErr();
    String lineBreak = failure == Failure.CONFIGURATION ? "\nringway: " : "\n";
    err.println("ringway: " + message.replace("\n", lineBreak));
    err.flush();
    if (args.contains(Output.FLAG) && !Output.hasResult(command)) {
      Report report = new Report(message, Spelling.normalize(failure.name()));
      command.getOut().print(Output.inAscii(Json.write(report)));
      command.getOut().flush();
    }
    return failure.exitCode();
  }

  /** Only the first unknown word is quoted, since what follows it may be a password. */
  private static String describe(ParameterException misuse) {
    if (!(misuse instanceof UnmatchedArgumentException unmatched)
        || unmatched.getUnmatched().isEmpty()) {
      return Spelling.printable(String.valueOf(misuse.getMessage()));
    }
    CommandLine command = misuse.getCommandLine();
    String word = unmatched.getUnmatched().get(0).split("=", 2)[0];
    if (unmatched.isUnknownOption()) {
      List<String> flags = new ArrayList<>();
      command.getCommandSpec().options().stream()
          .filter(flag -> !flag.hidden())
          .forEach(flag -> flags.add(flag.longestName()));
      String hint = Spelling.nearest(word, flags).map("; did you mean '%s'?"::formatted).orElse("");
      return Spelling.printable("Unknown option: '%s'%s".formatted(word, hint));
    }
    return command.getSubcommands().isEmpty()
        ? Spelling.printable("Unexpected argument: '%s'".formatted(word))
        : unknownCommand(word, command);
  }

  private static String unknownCommand(String word, CommandLine parent) {
    return Spelling.printable(
        "Unknown command: '%s'; %s"
            .formatted(word, Spelling.suggest(word, parent.getSubcommands().keySet())));
  }
}
