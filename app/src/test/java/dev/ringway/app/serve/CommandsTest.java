package dev.ringway.app.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.app.Main;
import dev.ringway.app.admin.AdminPorts;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.coordination.CoordinationSettings;
import dev.ringway.app.locate.LocateCommand;
import dev.ringway.app.process.Control;
import dev.ringway.app.process.MemoryLimits;
import dev.ringway.node.NodeSettings;
import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import dev.ringway.transport.Address;
import dev.ringway.transport.ListenSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** What the flags come to. Nothing is started here. */
class CommandsTest {
  private static final long GIB = 1L << 30;
  private static final Path DOCS = Path.of(System.getProperty("ringway.root"), "docs");
  private static final Pattern YAML_BLOCK = Pattern.compile("```yaml\n(.*?)```", Pattern.DOTALL);

  @TempDir Path folder;

  @Test
  void upWithNoFileRunsTheFileThatTheManualShows() throws IOException {
    Configuration documented = up("--config", file(examples("configuration.md").get(0)));
    assertThat(up().nodes()).hasSize(3).isEqualTo(documented.nodes());
    assertThat(up().routes()).hasSize(1).isEqualTo(documented.routes());
  }

  @Test
  void everyExampleInTheManualLoads() throws IOException {
    for (String page : List.of("configuration.md", "placement.md", "getting-started.md")) {
      assertThat(examples(page))
          .isNotEmpty()
          .allSatisfy(example -> assertThat(up("--config", file(example)).routes()).isNotEmpty());
    }
  }

  @Test
  void everyFlagOfANodeTakesEffect() {
    String flags =
        "--memcache-port 1 --resp-port 2 --bind 10.0.0.1 --memory 1GB --max-value-size 4m --eviction LRU --threads 3";
    assertThat(
            parse("node", NodeCommand.class, flags.split(" ", -1)).configuration().nodes().values())
        .containsExactly(
            new NodeSettings(
                new StoreSettings(GIB, 4 << 20, Eviction.LRU, 3),
                ListenSettings.on(new Address.Tcp("10.0.0.1", 1)),
                ListenSettings.on(new Address.Tcp("10.0.0.1", 2))));
  }

  @Test
  void flagsThatContradictEachOtherAreNamed() {
    assertThatThrownBy(() -> up("--resp-port", "7102"))
        .hasMessageContainingAll("--resp-port", "--node-port");
    assertThatThrownBy(() -> up("--node-port", "65535"))
        .hasMessageContainingAll("--node-port", "65536");
    assertThatThrownBy(() -> up("--config", "f", "--memory", "1g"))
        .hasMessageContaining("set it in the file");
  }

  @Test
  void upEmbedsZooKeeperAndARouterHasOneOnlyIfAsked() {
    assertThat(control("up").coordination().isEmbedded()).isTrue();
    assertThat(control("router")).isEqualTo(Control.NONE);
    assertThat(
            control(
                "router --zookeeper a:1,[::1]:2/x --handover [::1] --lease 1s --take-over --data-dir /d --admin-port 9"))
        .isEqualTo(
            new Control(
                new CoordinationSettings(
                    "a:1,[::1]:2/x",
                    Path.of("/d"),
                    null,
                    new Address.Tcp("::1", 0),
                    Duration.ofSeconds(1),
                    true,
                    List.of()),
                AdminPorts.settings(9)));
    assertThat(control("up --handover h:80").coordination().handoverOf(2)).hasToString("h:82");
  }

  @ParameterizedTest
  @CsvSource({
    "router --take-over, needs --zookeeper",
    "up --zookeeper a:1 --zookeeper-port 2, only with --zookeeper embedded",
    "up --zookeeper a, host:port",
    "up --lease 499ms, 500ms to 60s",
    "up --lease 61s, 500ms to 60s",
    "up --admin-port 7101, taken by --node-port",
    "up --handover 127.0.0.1:6379, taken by --resp-port"
  })
  void aWrongCoordinationFlagIsNamedWithItsFix(String command, String fix) {
    assertThatThrownBy(() -> control(command)).hasMessageContaining(fix);
  }

  @Test
  void failoverIsOnUnlessTurnedOff() throws IOException {
    String pool = "pools: {p: {resp_listen: 1, servers: ['a:1']%s}}";
    Configuration byDefault = up("--config", file(pool.formatted("")));
    assertThat(byDefault.routes().get(0).pool().failsOver()).isTrue();
    assertThat(byDefault.uncoordinatedNotes()).isEmpty();
    Configuration off = up("--config", file(pool.formatted(", failover: false")));
    assertThat(off.routes().get(0).pool().failsOver()).isFalse();
  }

  @Test
  void locateNeedsThePoolsNameOnlyIfThereAreSeveral() throws IOException {
    String alpha = "alpha: {listen: 'h:1', servers: ['a:1:1']}\n";
    assertThat(poolOf("--config", file(alpha))).isEqualTo("alpha");

    String both = file(alpha + "omega: {listen: 'h:2', servers: ['a:1:1']}");
    assertThat(poolOf("--config", both, "--pool", "omega")).isEqualTo("omega");
    assertThatThrownBy(() -> poolOf("--config", both)).hasMessageContaining("one of alpha, omega");
    assertThatThrownBy(() -> poolOf("--config", both, "--pool", "omga"))
        .hasMessageContaining("mean 'omega'");
  }

  @Test
  void theMemoryOfAllNodesTogetherMustFit() {
    Configuration threeNodes = up("--memory", "1g");
    new MemoryLimits(4 * GIB, 4 * GIB).requireRoomFor(threeNodes);
    assertThatThrownBy(() -> new MemoryLimits(3 * GIB, 4 * GIB).requireRoomFor(threeNodes))
        .hasMessageContainingAll("--memory", "3072 MiB for nodes", "machine or container");
    assertThatThrownBy(() -> new MemoryLimits(4 * GIB, 3 * GIB).requireRoomFor(threeNodes))
        .hasMessageContaining("-XX:MaxDirectMemorySize=");
  }

  private static Configuration up(String... flags) {
    return parse("up", UpCommand.class, flags).configuration();
  }

  private static Control control(String command) {
    String[] flags = Stream.of(command.split(" ", -1)).skip(1).toArray(String[]::new);
    if (command.startsWith("up")) {
      return parse("up", UpCommand.class, flags).control.read(up(), true);
    }
    String[] withFile =
        Stream.concat(Stream.of(flags), Stream.of("--config", "f")).toArray(String[]::new);
    return parse("router", RouterCommand.class, withFile).control.read(up(), false);
  }

  private static String poolOf(String... flags) {
    return parse("locate", LocateCommand.class, flags).pool().name();
  }

  private static <T> T parse(String name, Class<T> type, String... flags) {
    CommandLine ringway = Main.commandLine();
    ringway.parseArgs(Stream.concat(Stream.of(name), Stream.of(flags)).toArray(String[]::new));
    return type.cast(ringway.getSubcommands().get(name).getCommand());
  }

  private static List<String> examples(String page) throws IOException {
    return YAML_BLOCK
        .matcher(Files.readString(DOCS.resolve(page)))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  private String file(String content) throws IOException {
    return Files.writeString(folder.resolve("file.yml"), content).toString();
  }
}
