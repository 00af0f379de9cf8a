package dev.ringway.app;

import dev.ringway.app.demo.DemoCommand;
import dev.ringway.app.edge.PurgeCommand;
import dev.ringway.app.input.UserException;
import dev.ringway.app.queue.QueueCommand;
import dev.ringway.app.ring.RingCommand;
import dev.ringway.l4.KernelException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code ringway} command. It exits with 2 if it was called wrongly, and 1 if it failed. */
@Command(
    name = "ringway",
    description =
        "A distributed cache for memcached and Redis clients, and balancers: edge, dns and l4.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    sortOptions = false,
    scope = ScopeType.INHERIT)
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          UpCommand.class,
          NodeCommand.class,
          RouterCommand.class,
          RingCommand.class,
          LocateCommand.class,
          DnsCommand.class,
          EdgeCommand.class,
          L4Command.class,
          PurgeCommand.class,
          QueueCommand.class,
          DemoCommand.class);

  private Main() {}

  public static void main(String[] args) {
    System.exit(commandLine(args).execute(args));
  }

  /** Reading a command's options takes time, so the one that the arguments name is read alone. */
  static CommandLine commandLine(String... args) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(
                type -> args.length > 0 && type.getAnnotation(Command.class).name().equals(args[0]))
            .limit(1)
            .toList();
    CommandLine root = new CommandLine(new Main());
    (named.isEmpty() ? COMMANDS : named).forEach(root::addSubcommand);
    return root.setExpandAtFiles(false)
        .setParameterExceptionHandler((misuse, given) -> explainMisuse(misuse))
        .setExecutionExceptionHandler(Main::explainFailure);
  }

  private static int explainMisuse(ParameterException misuse) {
    CommandLine command = misuse.getCommandLine();
    PrintWriter err = command.getErr();
    err.println("ringway: " + withoutValues(misuse));
    UnmatchedArgumentException.printSuggestions(misuse, err);
    if (command.getSubcommands().containsKey("undrain") || command.getSubcommands().isEmpty()) {
      err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    } else {
      command.usage(err);
    }
    return ExitCode.USAGE;
  }

  /** What follows an unknown option may be a password. */
  private static String withoutValues(ParameterException misuse) {
    return misuse instanceof UnmatchedArgumentException unmatched && unmatched.isUnknownOption()
        ? "Unknown option: '%s'".formatted(unmatched.getUnmatched().get(0).split("=", 2)[0])
        : String.valueOf(misuse.getMessage());
  }

  private static int explainFailure(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    if (!(failure instanceof UserException || failure instanceof KernelException)) {
      throw failure;
    }
    command.getErr().println("ringway: " + failure.getMessage());
    return ExitCode.SOFTWARE;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"ringway " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
