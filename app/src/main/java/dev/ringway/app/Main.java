package dev.ringway.app;

import dev.ringway.app.cli.CompletionCommand;
import dev.ringway.app.cli.Failures;
import dev.ringway.app.cli.HelpCommand;
import dev.ringway.app.cli.HelpPage;
import dev.ringway.app.cli.Release;
import dev.ringway.app.cli.StandardOutput;
import dev.ringway.app.config.SchemaCommand;
import dev.ringway.app.demo.DemoCommand;
import dev.ringway.app.edge.PurgeCommand;
import dev.ringway.app.input.Failure;
import dev.ringway.app.locate.LocateCommand;
import dev.ringway.app.queue.QueueCommand;
import dev.ringway.app.ring.RingCommand;
import dev.ringway.app.serve.CheckCommand;
import dev.ringway.app.serve.DnsCommand;
import dev.ringway.app.serve.EdgeCommand;
import dev.ringway.app.serve.L4Command;
import dev.ringway.app.serve.NodeCommand;
import dev.ringway.app.serve.RouterCommand;
import dev.ringway.app.serve.UpCommand;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The {@code ringway} command. {@link Failure} has its exit codes. */
@Command(
    name = "ringway",
    description =
        "A distributed cache for memcached and Redis clients, and balancers: edge, dns and l4.",
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class Main implements Runnable {
  private static final List<Class<?>> COMMANDS =
      List.of(
          UpCommand.class,
          NodeCommand.class,
          RouterCommand.class,
          RingCommand.class,
          LocateCommand.class,
          CheckCommand.class,
          SchemaCommand.class,
          EdgeCommand.class,
          PurgeCommand.class,
          DnsCommand.class,
          L4Command.class,
          QueueCommand.class,
          DemoCommand.class,
          CompletionCommand.class,
          HelpCommand.class);

  /** These describe the others. */
  private static final List<String> NEED_ALL_COMMANDS = List.of("help", "completion");

  @Spec CommandSpec spec;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean showsHelp;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows the version.")
  boolean showsVersion;

  private Main() {}

  public static void main(String[] args) {
    // Each of these would load a part of the JDK that no command uses.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    System.getProperties().putIfAbsent("io.netty.jfr.enabled", "false");
    StandardOutput out = new StandardOutput();
    Charset ofLocale = Charset.forName(System.getProperty("native.encoding"));
    PrintWriter text = new PrintWriter(new OutputStreamWriter(out, ofLocale), true);
    // Taken now, since a router's log may take the place of System.err.
    PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, ofLocale), true);
    int exitCode = commandLine(args).setOut(text).setErr(err).execute(args);
    text.flush();
    Optional<String> fault = out.fault();
    fault.ifPresent(cause -> err.println("ringway: " + cause));
    System.exit(exitCode == 0 && fault.isPresent() ? Failure.FAILED.exitCode() : exitCode);
  }

  /** Reading a command's options takes time, so the one that the arguments name is read alone. */
  public static CommandLine commandLine(String... args) {
    CommandLine root = new CommandLine(new Main());
    for (Class<?> command : commandsFor(args)) {
      root.addSubcommand(command);
    }
    Failures failures = new Failures();
    return root.setExpandAtFiles(false)
        .setHelpFactory(new HelpPage.Factory())
        .setParameterExceptionHandler(failures)
        .setExecutionExceptionHandler(failures);
  }

  private static List<Class<?>> commandsFor(String[] args) {
    if (args.length > 0 && !NEED_ALL_COMMANDS.contains(args[0])) {
      for (Class<?> command : COMMANDS) {
        if (command.getAnnotation(Command.class).name().equals(args[0])) {
          return List.of(command);
        }
      }
    }
    return COMMANDS;
  }

  @Override
  public void run() {
    spec.commandLine().usage(spec.commandLine().getOut());
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"ringway " + Release.version()};
    }
  }
}
