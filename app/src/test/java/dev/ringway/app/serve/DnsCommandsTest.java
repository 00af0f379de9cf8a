package dev.ringway.app.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.app.Main;
import dev.ringway.app.admin.AdminPorts;
import dev.ringway.app.admin.AdminServer;
import dev.ringway.app.admin.Balancer;
import dev.ringway.app.admin.WatchedApi;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.config.ConfigurationFile;
import dev.ringway.app.config.Scope;
import dev.ringway.check.Check;
import dev.ringway.testkit.Checkout;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Programs;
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

/** The DNS server's flags, its file, and the commands that talk to it. */
class DnsCommandsTest {
  private static final String ZONE = "a.test: {name_servers: [ns.b.test], names: {a.test: web}}";

  @TempDir Path folder;

  private final int port = Ports.free();

  private static Configuration dns(String flags) {
    DnsCommand command = new DnsCommand();
    new CommandLine(command).parseArgs(flags.split(" ", -1));
    return command.configuration();
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("ringway.yaml"), text);
  }

  private Path serving(String group) throws IOException {
    return file("backends: {web: %s}\ndns: {listen: %d, zones: {%s}}".formatted(group, port, ZONE));
  }

  private List<String> dig(String name, String type) {
    String dig = Programs.require("dig").toString();
    return Finished.run(
            new ProcessBuilder(dig, "-r", "@127.0.0.1", "-p", "" + port, "+short", name, type))
        .out()
        .lines()
        .toList();
  }

  private static String run(AdminServer admin, String line) {
    StringWriter said = new StringWriter();
    PrintWriter out = new PrintWriter(said);
    String[] words = (line + " --admin " + admin.address()).split(" ", -1);
    return Main.commandLine().setOut(out).setErr(out).execute(words) + " " + said;
  }

  @Test
  void aNameAndItsTargetsAreEnough() {
    Configuration configuration =
        dns(
            "--port %d --name WWW.a.test. --target 192.0.2.1 2001:db8::1 --target 127.0.0.1:%d"
                .formatted(port, Ports.free()));
    try (EventLoops loops = EventLoops.start("test", 1);
        Balancer dns = configuration.balancers().get("dns").apply(loops)) {
      assertThat(dns.listeners()).containsExactly("127.0.0.1:" + port);
      assertThat(dig("www.a.test", "A")).containsExactly("192.0.2.1");
      assertThat(dig("www.a.test", "AAAA")).containsExactly("2001:db8::1");
      assertThat(dig("www.a.test", "NS")).containsExactly("ns.www.a.test.");
      assertThat(dig("ns.www.a.test", "A")).containsExactly("127.0.0.1");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--name a.test | --target ADDRESS",
        "--name a..test --target 192.0.2.1 | not a domain name",
        "--name *.a.test --target 192.0.2.1 | wildcard",
        "--name a.test --target web-1 | not an IP address",
        "--name a.test --target 192.0.2.1 192.0.2.1 | twice",
        "--name a.test --target 192.0.2.1 --zone b.test | not in the zone",
        "--name a.test --target 192.0.2.1 --bind 0.0.0.0 | --ns ns.a.test=ADDRESS",
        "--name a.test --target 192.0.2.1 --ns ns.a.test | give its address",
        "--name a.test --target 192.0.2.1 --check-path /up | ADDRESS:CHECK_PORT",
        "--name a.test --target 192.0.2.1 --balance latency | only the edge",
        "--config f --ttl 5s | set it in the file"
      })
  void aWrongFlagIsExplained(String flags, String words) {
    assertThatThrownBy(() -> dns(flags)).hasMessageContaining(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "zones: {a.test: {name_servers: n.b, names: {a.test: wep}}} | did you mean 'web'",
        "zones: {a.test: {name_servers: n.b, names: {www: web}}} | write names in full",
        "zones: {a.test: {name_servers: n.b, names: {a.test: web, A.test.: web}}} | twice",
        "zones: {a.test: {name_servers: n.b, names: {a.test: named}}} | not an IP address",
        "zones: {a.test: {name_servers: n.a.test, names: {a.test: web}}} | give its address",
        "zones: {a.test: {name_servers: {name: n.b, addresses: '::2'}, names: {a.test: web}}} | another zone",
        "zones: {a.test: {name_servers: n.b, contact: me, names: {a.test: web}}} | e-mail",
        "zones: {ZONE, test: {name_servers: n.b, names: {x.a.test: web}}} | belongs to the zone a.test",
        "zones: {a.test: {name_servers: n.b, names: {a.test: {backends: web, subnets: {10.0.0.0/8: web, 10.1.0.0/8: web}}}}} | the same network",
        "zones: {ZONE}, ttl: 1500ms | whole seconds",
        "zones: {ZONE}, rate_limit: {exempt: [10.0.0.0/40]} | not a network"
      })
  void aMistakeInTheFileIsNamedWithItsLine(String keys, String words) throws IOException {
    Path wrong =
        file(
            "\n{backends: {web: {servers: ['::2']}, named: {servers: [web-1]}}, dns: {listen: 1, %s}}"
                .formatted(keys.replace("ZONE", ZONE)));
    assertThatThrownBy(() -> ConfigurationFile.read(wrong, 1, Scope.EVERYTHING))
        .hasMessageContainingAll("line 2", words);
  }

  private static String exampleIn(String page) throws IOException {
    String manual = Files.readString(Checkout.root().resolve("docs").resolve(page));
    return Pattern.compile("(?s)```yaml\n(.*?)```")
        .matcher(manual)
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  @Test
  void theManualsExampleLoadsAlsoWithWindowsLineEndsAndTheEdgeChecksOnlyItsOwnGroups()
      throws IOException {
    String text = exampleIn("dns.md") + "edge: {listen: 1, routes: [{backends: america}]}\n";
    Configuration all =
        ConfigurationFile.read(file("\ufeff" + text.replace("\n", "\r\n")), 1, Scope.EVERYTHING);
    assertThat(all.balancers()).containsOnlyKeys("dns");
    assertThat(all.edgeSettings().groups()).containsOnlyKeys("america");
  }

  @Test
  void oneGroupServesTheEdgeAndDns() throws IOException {
    String text =
        exampleIn("backends.md") + "edge: {listen: 1}\ndns: {listen: 2, zones: {" + ZONE + "}}";
    Configuration all = ConfigurationFile.read(file(text), 1, Scope.EVERYTHING);
    assertThat(all.balancers()).containsOnlyKeys("dns");
    assertThat(all.edgeSettings().groups().get("web").members())
        .extracting(member -> member.target().toString())
        .containsExactly("http://192.0.2.1", "http://192.0.2.2:8080", "http://[2001:db8::3]");
    assertThat(all.edgeSettings().groups().get("web").check().mode()).isEqualTo(Check.Mode.STEADY);
  }

  @Test
  void theCommandsShowAndChangeARunningServer() throws IOException {
    Path file = serving("{servers: [192.0.2.1, 192.0.2.2], check: false}");
    try (EventLoops loops = EventLoops.start("test", 1);
        Balancer dns = dns("--config " + file).balancers().get("dns").apply(loops);
        AdminServer admin =
            AdminPorts.serve(Ports.free(), List.of(), List.of(new WatchedApi("dns", dns)))) {
      assertThat(run(admin, "dns drain 192.0.2.1")).startsWith("0 ");
      assertThat(run(admin, "dns drain 192.0.2.1:81")).startsWith("5 ").contains("no backend");
      serving("{servers: [192.0.2.1, 192.0.2.3], check: false}");
      assertThat(run(admin, "dns reload")).isEqualTo("0 Reloaded.\n");
      serving("{servers: [nowhere]}");
      assertThat(run(admin, "dns reload")).startsWith("5 ").contains("line 1", "as before");
      assertThat(dig("a.test", "A")).containsExactly("192.0.2.3");
      assertThat(run(admin, "dns status")).containsPattern("192.0.2.1:80 +1  draining");
      assertThat(run(admin, "dns undrain http://192.0.2.1")).isEqualTo("0 192.0.2.1:80 is up.\n");
      assertThat(dig("a.test", "A")).containsOnly("192.0.2.1", "192.0.2.3");
      assertThat(run(admin, "edge status")).startsWith("5 ").contains("runs no edge");
    }
  }
}
