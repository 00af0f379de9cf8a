package dev.ringway.app.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.app.Main;
import dev.ringway.app.config.ConfigurationFile;
import dev.ringway.app.config.L4Format;
import dev.ringway.app.config.Scope;
import dev.ringway.testkit.Checkout;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kernel balancer's flags and file. Only NAT rules are printed, which touches no network. */
class L4CommandTest {
  private static final String GROUP =
      """
      backends:
        app:
          balance: least_connections
          servers: [{address: 192.0.2.32, weight: 2}, "192.0.2.31:81"]
      l4:
      """;

  @TempDir Path folder;

  private static String print(String flags) {
    StringWriter said = new StringWriter();
    PrintWriter out = new PrintWriter(said);
    String[] words = ("l4 " + flags + " --print").split(" ", -1);
    return Main.commandLine().setOut(out).setErr(out).execute(words) + " " + said;
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("ringway.yaml"), text);
  }

  @Test
  void flagsAndAFileHoweverSavedGiveTheSameRules() throws IOException {
    String byFlags =
        print(
            "--mode nat --vip 192.0.2.100:80 --backend 192.0.2.31:81 192.0.2.32=2"
                + " --protocol udp --interface eth1 --balance source");
    String text =
        GROUP
            + """
              Mode: NAT
              vip: 192.0.2.100:80

              backends: app
              protocol: UDP
              interface: eth1
              balance: source
            """;

    assertThat(byFlags)
        .startsWith("0 ")
        .contains("iifname \"eth1\" ip daddr 192.0.2.100 udp dport 80", "jhash ip saddr")
        .contains("192.0.2.31 . 81", "192.0.2.32 . 80")
        .doesNotContain("tcp dport 80");
    assertThat(print("--config " + file("\uFEFF" + text.replace("\n", "\r\n")))).isEqualTo(byFlags);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --vip 192.0.2.1:80 --backend 192.0.2.2                       | give --mode nat or
          --mode nat --backend 192.0.2.2                               | give --vip ADDRESS:PORT
          --mode nat --vip 192.0.2.1:80                                | give --backend ADDRESS
          --mode nat --vip 192.0.2.1 --backend 192.0.2.2               | has no port
          --mode nat --vip 192.0.2.1:80 --backend 192.0.2.2;x          | is not an IP address
          --mode nat --vip 192.0.2.1:80 --backend 192.0.2.2=0          | --backend
          --mode nat --vip 192.0.2.1:80 --backend 192.0.2.2 192.0.2.2:80 | listed twice
          --interface eth0;x                                           | see 'ip link'
          --balance latency                                            | round_robin, random or source
          --remove                                                     | either --print or --remove
          --config x --mode nat                                        | does not go with --config
          """)
  void wrongFlagsAreExplained(String flags, String message) {
    assertThat(print(flags)).startsWith("2 ringway: ").contains(message);
  }

  @Test
  void mistakesInAFileNameTheirLine() throws IOException {
    String service = "  - {mode: nat, vip: '192.0.2.100:80', backends: app, balance: random}\n";

    assertThat(print("--config " + file(GROUP + service + service)))
        .startsWith("3 ")
        .contains("line 7", "listed twice");
    assertThat(print("--config " + file(GROUP + service.replace(", balance: random", ""))))
        .contains("line 6", "set the service's balance");
    assertThat(print("--config " + file(GROUP + service.replace("app", "apq"))))
        .contains("line 6", "no group 'apq'");
    assertThat(print("--config " + file(GROUP.replace("l4:\n", "")))).contains("'l4' is missing");
  }

  @Test
  void theManualsFileIsValid() throws IOException {
    Matcher example =
        Pattern.compile("(?s)```yaml\n(.*?)```")
            .matcher(Files.readString(Checkout.root().resolve("docs/l4.md")));
    assertThat(example.find()).isTrue();
    Path file = file(example.group(1));

    assertThat(new L4Format(file).read())
        .map(Object::toString)
        .containsExactly("192.0.2.100:443 (direct, tcp and udp)", "192.0.2.100:5432 (nat, tcp)");
    assertThat(ConfigurationFile.read(file, 1, Scope.EVERYTHING).balancers()).containsKey("l4");
  }
}
