package dev.ringway.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.app.Main;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Manual;
import dev.ringway.testkit.Programs;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Help, examples, completion, and what a slip of the hand gets. */
class HelpTest {
  /** The arguments of a call, up to where the shell takes over. */
  private static final Pattern CALL = Pattern.compile("(?:^|[ (/])ringway ([^|<>)&#]+)");

  /** They run until they are stopped, or print a text. */
  private static final List<String> WITHOUT_A_RESULT =
      List.of(
          "ringway", "up", "node", "router", "edge", "dns", "ring", "queue", "help", "completion");

  private final CommandLine ringway = Main.commandLine();

  private static Stream<CommandLine> allOf(CommandLine command) {
    return Stream.concat(
        Stream.of(command), command.getSubcommands().values().stream().flatMap(HelpTest::allOf));
  }

  /** Returns the commands that these lines of shell call. */
  private List<String> parse(Stream<String> lines) {
    return lines
        .filter(line -> !line.startsWith("#"))
        .flatMap(line -> CALL.matcher(line).results())
        .map(call -> ringway.parseArgs(call.group(1).strip().split(" +", -1)).asCommandLineList())
        .map(path -> path.get(path.size() - 1).getCommandSpec().qualifiedName())
        .toList();
  }

  @Test
  void everyCommandHasExamplesOfItselfInExamplesTxt() {
    assertThat(allOf(ringway))
        .allSatisfy(
            command -> {
              String name = command.getCommandSpec().qualifiedName();
              List<String> examples = HelpPage.examplesOf(command.getCommandSpec());
              assertThat(parse(examples.stream()))
                  .as(name)
                  .hasSameSizeAs(examples.stream().filter(line -> !line.startsWith("#")).toList())
                  .isNotEmpty()
                  .allMatch(called -> called.startsWith(name));
            });
  }

  @Test
  void everyCommandHasAVersionAndEachWithAResultHasJson() {
    assertThat(allOf(ringway).map(CommandLine::getCommandSpec))
        .allSatisfy(
            command -> {
              assertThat(command.options()).anyMatch(OptionSpec::versionHelp);
              assertThat(command.version()).singleElement().asString().startsWith("ringway ");
              assertThat(command.findOption("--json") == null)
                  .as(command.qualifiedName())
                  .isEqualTo(WITHOUT_A_RESULT.contains(command.name()));
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "access.md",
        "command-line.md",
        "demo.md",
        "dns.md",
        "edge.md",
        "edge-cache.md",
        "getting-started.md",
        "l4.md",
        "moving.md",
        "placement.md",
        "restarts.md"
      })
  void everyCallInTheManualParses(String page) {
    assertThat(parse(Manual.page(page).examples("sh").stream().flatMap(String::lines)))
        .isNotEmpty();
  }

  @Test
  void helpIsThereHoweverItIsAskedFor() {
    assertThat(Run.of("").out()).contains("Commands:", "check", "\n  ringway up\n");
    assertThat(Run.of("help ring add"))
        .isEqualTo(Run.of("ring add --help"))
        .extracting(Run::out)
        .asString()
        .contains("--weight", "Examples:\n  ringway ring add ");
    assertThat(Run.of("ring").err()).contains("abort", "Examples:");
  }

  @ParameterizedTest
  @CsvSource({
    "rooter, did you mean 'router'?",
    "help ring ad, did you mean 'add'?",
    "edge staus, did you mean 'status'?",
    "node --memroy 1g, did you mean '--memory'?",
    "completion powershell, 'use one of bash, zsh'",
    "ring status now, Unexpected argument: 'now'"
  })
  void aSlipGetsAHintAndExitsWithTwo(String line, String hint) {
    Run run = Run.of(line);
    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains(hint, "--help").hasLineCount(2);
  }

  @Test
  void bashCompletesCommandsAndFlags() {
    String tabs =
        """
        tab() {
          COMP_LINE="$*" COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
          _complete_ringway
          echo "${COMPREPLY[*]}"
        }
        tab ringway rou
        tab ./ringway ring w
        tab ringway ring add --we
        """;
    Finished bash =
        Finished.run(
            new ProcessBuilder(Programs.require("bash").toString()),
            Run.of("completion bash").out() + tabs);
    assertThat(bash.out().lines()).containsExactly("router", "weight wipe", "--weight");
  }
}
