package dev.ringway.app.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.app.Main;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.process.Control;
import dev.ringway.node.NodeSettings;
import dev.ringway.protocol.Credentials;
import dev.ringway.router.Route;
import dev.ringway.testkit.Authority;
import dev.ringway.testkit.Checkout;
import dev.ringway.transport.Address;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** Nothing is started here, so nothing listens beyond loopback. An @ stands for the folder. */
class AccessFlagsTest {
  private static final String TLS = " --tls-certificate @/own.pem --tls-key @/own.key";
  private static final String OPEN_NODE = "node --memcache-port 1 --bind 0.0.0.0";

  @TempDir static Path folder;

  @BeforeAll
  static void writeFiles() throws IOException {
    Authority authority = Authority.in(folder);
    Authority.Issued issued = authority.issue();
    Files.copy(authority.certificate(), folder.resolve("ca.pem"));
    Files.copy(issued.certificate(), folder.resolve("own.pem"));
    Files.copy(issued.key(), folder.resolve("own.key"));
    write("secret", "hunter2\n");
    write("nutcracker", "p:\n  listen: 0.0.0.0:2\n  servers: ['a:1:1']");
    String pool = "pools: {p: {servers: ['a:1'], resp_listen: %s}}";
    write("open", pool.formatted("'[::]:2', server_password: a"));
    write("allowed", pool.formatted("'[::]:2', allow_no_password: true"));
    write("locked", pool.formatted("'[::]:2', password_file: secret"));
    write(
        "bypass",
        "nodes: {n: {listen: 3}}\npools: {p: {servers: [n], resp_listen: 2, password: a}}");
    write("comma", pool.formatted("2, password: a,hunter2"));
    write("cramped", pool.formatted("2, password:hunter2"));
    write("local", pool.formatted("'[::1]:2'"));
    write(
        "mutual",
        pool.formatted("2, tls: {certificate: own.pem, key: own.key, client_ca: ca.pem}"));
  }

  @Test
  void everyFlagOfANodeTakesEffect() {
    String command =
        "node --socket @/a --resp-socket @/b --socket-permissions 0660 --user u --password-file @/secret";
    NodeSettings node = check(command + TLS + " --tls-client-ca @/ca.pem").nodes().get("node");

    assertThat(node.credentials()).isEqualTo(new Credentials("u", "hunter2"));
    assertThat(node.listen().address()).isEqualTo(new Address.Unix(folder.resolve("a")));
    assertThat(node.respListen().address()).isEqualTo(new Address.Unix(folder.resolve("b")));
    assertThat(List.of(node.listen(), node.respListen()))
        .allMatch(one -> one.socketPermissions() == 0660 && one.tls().checksClients());
    assertThat(node.toString()).doesNotContain("hunter2");
  }

  @Test
  void passwordOfUpGuardsTheRouterTheNodesAndTheHandover() {
    Configuration up = check("up --password-file @/secret" + TLS);
    Route route = up.routes().get(0);

    assertThat(route.credentials()).isEqualTo(new Credentials(null, "hunter2"));
    assertThat(route.pool().access().credentials()).isEqualTo(route.credentials());
    assertThat(up.nodes().values())
        .allMatch(node -> route.credentials().equals(node.credentials()));
    assertThat(route.listeners().values()).allMatch(listener -> listener.tls() != null);
  }

  @ParameterizedTest
  @CsvSource({
    OPEN_NODE + ", --bind and --memcache-port: other machines can reach 0.0.0.0:1",
    OPEN_NODE + TLS + ", other machines can reach",
    "node --memcache-port 1 --bind 127.0.0.1.test, other machines can reach",
    "up --config @/nutcracker, line 2: other machines can reach 0.0.0.0:2",
    "up --config @/open, other machines can reach [::]:2",
    "up --config @/local --handover 10.0.0.7, its --handover",
    "up --config @/mutual, a way around its client certificates"
  })
  void listeningBeyondLoopbackWithNoPasswordTakesTheFlag(String command, String cause) {
    assertThatThrownBy(() -> check(command)).hasMessageContainingAll(cause, "--allow-no-password");
    assertThatNoException().isThrownBy(() -> check(command + " --allow-no-password"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        OPEN_NODE + " --password-file @/secret",
        OPEN_NODE + TLS + " --tls-client-ca @/ca.pem",
        "node --memcache-port 1 --bind localhost",
        "up --config @/local",
        "up --config @/allowed",
        "up --config @/locked --handover 10.0.0.7"
      })
  void guardedOrLocalListenerNeedsNoFlag(String command) {
    assertThatNoException().isThrownBy(() -> check(command));
  }

  @ParameterizedTest
  @CsvSource({
    "up --password hunter2, use --password-file",
    "up --password=hunter2, use --password-file",
    "up --password-env hunter2, no variable of that name",
    "up --password-env A --password-file @/secret, keep one",
    "up --user u, needs --password-file",
    "up --tls-key @/own.key, needs --tls-certificate",
    "up --tls-certificate @/own.pem, PRIVATE KEY",
    "up --tls-client-ca @/ca.pem" + TLS + ", the nodes would be a way around",
    "up --config @/local --password-file @/secret, set it in the file",
    "up --config @/bypass, its node 'n' would be a way around",
    "up --config @/comma, in quotes",
    "up --config @/cramped, a space after the colon",
    "node, give --memcache-port or --socket",
    "node --memcache-port 1 --socket @/a, keep one"
  })
  void wrongFlagIsNamedWithItsFixAndWithoutTheSecret(String command, String fix) {
    assertThatThrownBy(() -> check(command))
        .hasMessageContaining(fix)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--password hunter2", "--server-password=hunter2"})
  void valueOfAnUnknownOptionIsNotShown(String option) {
    StringWriter err = new StringWriter();
    Main.commandLine()
        .setErr(new PrintWriter(err, true))
        .execute(("router --config f " + option).split(" ", -1));

    assertThat(err.toString()).contains("Unknown option").doesNotContain("hunter2");
  }

  @Test
  void everyExampleInTheManualMayListen() throws IOException {
    String page = Files.readString(Checkout.root().resolve("docs/access.md"));
    List<String> examples =
        Pattern.compile("(?s)```yaml\n(.*?)```")
            .matcher(page)
            .results()
            .map(one -> one.group(1))
            .toList();
    assertThat(examples).isNotEmpty();
    for (String example : examples) {
      write("example", example.replaceAll("_env: \\w+", "_env: HOME"));
      assertThat(check("up --config @/example").routes()).isNotEmpty();
    }
  }

  /** Does all that a command does before it starts anything. */
  private static Configuration check(String line) {
    CommandLine ringway = Main.commandLine();
    String[] words = line.replace("@", folder.toString()).split(" ", -1);
    ringway.parseArgs(words);
    Object command = ringway.getSubcommands().get(words[0]).getCommand();
    if (command instanceof NodeCommand node) {
      node.exposure.check(node.configuration(), Control.NONE);
      return node.configuration();
    }
    UpCommand up = (UpCommand) command;
    Configuration configuration = up.configuration();
    up.exposure.check(configuration, up.control.read(configuration, true));
    return configuration;
  }

  private static void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }
}
