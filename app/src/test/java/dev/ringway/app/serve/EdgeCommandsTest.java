package dev.ringway.app.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.app.Main;
import dev.ringway.app.admin.AdminPorts;
import dev.ringway.app.admin.AdminServer;
import dev.ringway.app.admin.EdgeApi;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.config.ConfigurationFile;
import dev.ringway.app.config.Scope;
import dev.ringway.edge.Edge;
import dev.ringway.edge.EdgeSettings;
import dev.ringway.edge.Route;
import dev.ringway.testkit.Authority;
import dev.ringway.testkit.Checkout;
import dev.ringway.testkit.Ports;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** The edge's flags, its file, and the commands that talk to it. */
class EdgeCommandsTest {
  private static final String GROUP = "backends: {app: {servers: ['127.0.0.1:1']}}\n";

  @TempDir Path folder;

  private static Configuration edge(String... flags) {
    EdgeCommand command = new EdgeCommand();
    new CommandLine(command).parseArgs(flags);
    return command.configuration();
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("ringway.yaml"), text);
  }

  private static String run(AdminServer admin, String line) {
    StringWriter said = new StringWriter();
    PrintWriter out = new PrintWriter(said);
    String[] words = (line + " --admin " + admin.address()).split(" ", -1);
    return Main.commandLine().setOut(out).setErr(out).execute(words) + " " + said;
  }

  @Test
  void withOnlyBackendsItCachesAndListensOnLoopback() {
    EdgeSettings settings =
        edge("--upstream", "http://a:1", "--upstream", "HTTPS://B/").edgeSettings();
    assertThat(settings.ports().get(0).listen().address()).isEqualTo(Address.loopback(8080));
    assertThat(settings.ports()).hasSize(1);
    assertThat(settings.routes()).containsExactly(Route.toAll(new Route.Proxy("upstream")));
    assertThat(settings.groups().get("upstream").members())
        .extracting(member -> member.name())
        .containsExactly("http://a:1", "https://b");
  }

  @Test
  void wrongFlagsAreNamedAndAPasswordIsNotRepeated() {
    assertThatThrownBy(() -> edge()).hasMessageContaining("--upstream URL");
    assertThatThrownBy(() -> edge("--upstream", "http://a/api")).hasMessageContaining("has a path");
    assertThatThrownBy(() -> edge("--upstream", "a", "a:80")).hasMessageContaining("twice");
    assertThatThrownBy(() -> edge("--upstream", "http://me:secret@a"))
        .message()
        .doesNotContain("secret");
    assertThatThrownBy(() -> edge("--config", "f", "--no-cache"))
        .hasMessageContaining("in the file");
  }

  @Test
  void everyExampleInTheManualLoadsAlsoWithWindowsLineEnds() throws IOException {
    Authority.Issued own = Authority.in(folder).issue();
    Files.copy(own.certificate(), folder.resolve("shop.pem"));
    Files.copy(own.key(), folder.resolve("shop.key"));
    Files.createDirectory(folder.resolve("public"));
    Files.writeString(folder.resolve("purge.txt"), "secret\n");
    String manual = Files.readString(Checkout.root().resolve("docs/edge.md"));
    List<String> examples =
        Pattern.compile("(?s)```yaml\n(.*?)```")
            .matcher(manual)
            .results()
            .map(found -> found.group(1))
            .toList();
    assertThat(examples).hasSizeGreaterThan(2);
    for (String example : examples) {
      Path saved = file("\ufeff" + example.replace("\n", "\r\n"));
      assertThat(ConfigurationFile.read(saved, 1, Scope.EVERYTHING).edgeSettings().ports())
          .isNotEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "edge: {routes: [{backends: app}]} | listens nowhere",
        "edge: {listen: 1, routes: [{backends: ap}]} | did you mean 'app'",
        "edge: {listen: 1, routes: [{backends: app, redirect: app}]} | one destination",
        "edge: {listen: 1, routes: [{backends: app}, {redirect: app}]} | another route",
        "edge: {listen: 1, routes: [{backends: app, path: api}]} | like /api",
        "edge: {listen: 1, routes: [{backends: app, max_age: 1s}]} | goes only with files",
        "edge: {listen: 1, routes: [{files: nowhere}]} | not a directory",
        "edge: {tls_listen: 1} | 'certificates' is missing",
        "edge: {listen: 1, trusted_proxies: [10.0.0.0/33]} | not a network",
        "edge: {listen: 1, cache: {memory: 1k}} | 4 MiB or more",
        "edge: {forward_proxy: {listen: 1}} | 'allow' is missing",
        "edge: {forward_proxy: {listen: '0.0.0.0:1', allow: [a]}} | allow_no_password"
      })
  void aMistakeInTheFileIsNamedWithItsLine(String section, String words) throws IOException {
    Path wrong = file(GROUP + section);
    assertThatThrownBy(() -> ConfigurationFile.read(wrong, 1, Scope.EVERYTHING))
        .hasMessageContainingAll("line 2", words);
  }

  @Test
  void theCommandsShowAndChangeARunningEdge() throws IOException {
    int port = Ports.free();
    String backend = "127.0.0.1:" + Ports.free();
    String text =
        "backends: {app: {servers: ['%s']}}\nedge: {listen: %d, routes: [{backends: app}, {path: /s, files: .}]}"
            .formatted(backend, port);
    Configuration configuration = edge("--config", file(text).toString());
    Path urls = Files.writeString(folder.resolve("urls"), "http://a/s/urls\r\n\r\n");
    try (EventLoops loops = EventLoops.start("test", 1);
        Edge edge = Edge.start(configuration.edgeSettings(), loops);
        AdminServer admin =
            AdminPorts.serve(
                Ports.free(),
                List.of(),
                List.of(new EdgeApi(edge, configuration.edge().reader())))) {
      assertThat(run(admin, "edge drain " + backend)).startsWith("0 ");
      assertThat(run(admin, "edge drain other")).startsWith("5 ").contains("no backend 'other'");
      file(text.replace("'" + backend + "'", "{url: '" + backend + "', weight: 77}"));
      assertThat(run(admin, "edge reload")).isEqualTo("0 Reloaded.\n");
      file("edge: {lisen: 1}");
      assertThat(run(admin, "edge reload")).startsWith("5 ").contains("line 1", "as before");
      assertThat(run(admin, "edge status"))
          .containsPattern(backend + " +77  draining")
          .containsPattern("cache: hits .{1,90},\n  \\w");
      assertThat(run(admin, "edge undrain http://" + backend))
          .startsWith("0 ")
          .doesNotContain("draining");
      assertThat(run(admin, "edge warm " + urls)).isEqualTo("0 1 of 1 URLs are cached.\n");
      assertThat(run(admin, "purge --tag news")).isEqualTo("0 Purged.\n");
      assertThat(run(admin, "purge")).startsWith("2 ");
      assertThat(run(admin, "ring status")).startsWith("5 ").contains("no pools");
    }
  }
}
