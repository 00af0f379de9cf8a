package dev.ringway.app.cli;

import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Help;
import picocli.CommandLine.IHelpFactory;
import picocli.CommandLine.Model.CommandSpec;

/** A command's help, which ends with its section of {@code examples.txt}. */
public final class HelpPage extends Help {
  private static final int WIDTH = 100;
  private static final int WIDEST_FLAG = 30;

  private HelpPage(CommandSpec command, ColorScheme colors) {
    super(command, colors);
  }

  /** Returns comments, which start with #, and commands. */
  public static List<String> examplesOf(CommandSpec command) {
    String heading = "[" + command.qualifiedName() + "]";
    return Resources.text("examples.txt")
        .lines()
        .dropWhile(line -> !line.equals(heading))
        .skip(1)
        .takeWhile(line -> !line.isEmpty())
        .toList();
  }

  /** picocli would wrap a footer, and a wrapped command cannot be pasted. */
  @Override
  public String footer(Object... params) {
    return examplesOf(commandSpec()).stream()
        .map(line -> "  " + line + "\n")
        .collect(Collectors.joining("", "\nExamples:\n", ""));
  }

  /** Nothing of the help is loaded until it is asked for. */
  public static final class Factory implements IHelpFactory {
    @Override
    public Help create(CommandSpec command, ColorScheme colors) {
      command
          .usageMessage()
          .width(WIDTH)
          .longOptionsMaxWidth(WIDEST_FLAG)
          .abbreviateSynopsis(true)
          .sortOptions(false)
          .parameterListHeading("%n")
          .optionListHeading("%n")
          .commandListHeading("%nCommands:%n");
      return new HelpPage(command, colors);
    }
  }
}
