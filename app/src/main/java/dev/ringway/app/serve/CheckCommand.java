package dev.ringway.app.serve;

import dev.ringway.app.cli.Flags;
import dev.ringway.app.cli.Output;
import dev.ringway.app.config.ConfigurationFile;
import dev.ringway.app.input.FlagParser;
import dev.ringway.app.input.Parse;
import dev.ringway.app.input.Problem;
import dev.ringway.app.input.Spelling;
import dev.ringway.app.input.UserException;
import dev.ringway.app.process.Exposure;
import dev.ringway.app.process.Launch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** It runs the server's own command short of serving, so the two cannot disagree. */
@Command(name = "check", description = "Finds the mistakes in a file, and starts nothing.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class CheckCommand implements Runnable {
  private static final Path OURS = Path.of("ringway.yaml");
  private static final Path TWEMPROXYS = Path.of("nutcracker.yml");
  private static final List<String> OWN_FLAGS = List.of("--for", "--config", "--json");

  enum Reader {
    UP,
    ROUTER,
    EDGE,
    DNS,
    L4;

    ServerCommand command() {
      return switch (this) {
        case UP -> new UpCommand();
        case ROUTER -> new RouterCommand();
        case EDGE -> new EdgeCommand();
        case DNS -> new DnsCommand();
        case L4 -> new L4Command();
      };
    }
  }

  record Verdict(String file, boolean valid, List<Mistake> problems, List<String> warnings) {}

  /** {@code line} is null if a flag is at fault, or the file as a whole. */
  record Mistake(@Nullable Integer line, String cause, String message) {
    static Mistake of(Problem problem) {
      int line = problem.origin().line();
      return new Mistake(line == 0 ? null : line, problem.causeAndFix(), problem.toString());
    }
  }

  @Spec CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "A ringway.yaml or nutcracker.yml (default: the one in this folder).")
  @Nullable Path file;

  @Option(names = "--config", paramLabel = "FILE", description = "The same, as a flag.")
  @Nullable Path fileFlag;

  @Option(
      names = "--for",
      paramLabel = "COMMAND",
      converter = ReaderName.class,
      description =
          "up, router, edge, dns or l4, to be run with the flags below (default: up, and router for"
              + " a nutcracker.yml).")
  @Nullable Reader reader;

  @Mixin Output output = new Output();

  // These are only passed on.
  @Mixin ControlFlags control = new ControlFlags();
  @Mixin Exposure exposure = new Exposure();
  @Mixin Flags.Threads threads = new Flags.Threads();

  @Override
  public void run() {
    Path checked = file();
    try {
      Reader chosen = reader != null ? reader : readerOf(checked);
      List<String> warnings = launch(chosen, checked).rehearse();
      List<String> lines = new ArrayList<>(warnings.stream().map("Warning: "::concat).toList());
      lines.add(
          "%s is valid for 'ringway %s'.".formatted(checked, Spelling.normalize(chosen.name())));
      output.result(new Verdict(checked.toString(), true, List.of(), warnings), lines);
    } catch (UserException refusal) {
      List<Mistake> mistakes = refusal.problems().stream().map(Mistake::of).toList();
      if (!mistakes.isEmpty()) {
        output.result(new Verdict(checked.toString(), false, mistakes, List.of()), List.of());
      }
      throw refusal;
    }
  }

  private Path file() {
    if (file != null && fileFlag != null) {
      throw new ParameterException(spec.commandLine(), "give either FILE or --config");
    } else if (file != null) {
      return file;
    } else if (fileFlag != null) {
      return fileFlag;
    }
    return Files.notExists(OURS) && Files.exists(TWEMPROXYS) ? TWEMPROXYS : OURS;
  }

  private Reader readerOf(Path checked) {
    if (Files.exists(checked) && !Files.isRegularFile(checked) && !Files.isDirectory(checked)) {
      throw new ParameterException(
          spec.commandLine(),
          "%s can be read only once; add --for up or --for router".formatted(checked));
    }
    return ConfigurationFile.isTwemproxy(checked) ? Reader.ROUTER : Reader.UP;
  }

  private Launch launch(Reader chosen, Path checked) {
    List<String> args = new ArrayList<>(List.of("--config=" + checked));
    for (OptionSpec flag : spec.commandLine().getParseResult().matchedOptionsSet()) {
      if (!flag.inherited() && !OWN_FLAGS.contains(flag.longestName())) {
        flag.originalStringValues().forEach(value -> args.add(flag.longestName() + "=" + value));
      }
    }
    ServerCommand command = chosen.command();
    try {
      new CommandLine(command).parseArgs(args.toArray(String[]::new));
      return command.launch();
    } catch (ParameterException misuse) {
      throw new ParameterException(
          spec.commandLine(),
          "for '%s': %s".formatted(misuse.getCommandLine().getCommandName(), misuse.getMessage()),
          misuse);
    }
  }

  static final class ReaderName extends FlagParser<Reader> {
    ReaderName() {
      super(text -> Parse.choice(text, Reader.class));
    }
  }
}
