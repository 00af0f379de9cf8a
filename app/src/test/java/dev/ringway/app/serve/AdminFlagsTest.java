package dev.ringway.app.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.app.admin.AdminSettings;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.config.ConfigurationFile;
import dev.ringway.app.config.Scope;
import dev.ringway.app.input.Origin;
import dev.ringway.app.input.UserException;
import dev.ringway.app.stats.StatsPort;
import dev.ringway.testkit.Authority;
import dev.ringway.testkit.Manual;
import dev.ringway.transport.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** Nothing is started here, so nothing listens. An @ stands for the folder. */
class AdminFlagsTest {
  @TempDir static Path folder;

  @BeforeAll
  static void writeFiles() throws IOException {
    Authority.Issued issued = Authority.in(folder).issue();
    Files.copy(issued.certificate(), folder.resolve("own.pem"));
    Files.copy(issued.key(), folder.resolve("own.key"));
    Files.writeString(folder.resolve("token"), "\ufeff0123456789abcdef\r\n");
    Files.writeString(folder.resolve("short"), "hunter2");
    Files.writeString(
        folder.resolve("nutcracker.yml"), "p: {listen: '127.0.0.1:2', servers: ['a:1:1']}");
    Files.writeString(
        folder.resolve("ringway.yaml"), "pools: {p: {resp_listen: 2, servers: ['a:1']}}");
  }

  private static <T> T parse(T flags, String line) {
    String[] words = line.replace("@", folder.toString()).split(" ", -1);
    return line.isEmpty() ? flags : CommandLine.populateCommand(flags, words);
  }

  private static AdminSettings admin(String line) {
    return parse(new AdminFlags(), line).read(new Configuration(1, new Origin("test")));
  }

  private static StatsPort.Settings stats(String file, String line) {
    return parse(new StatsFlags(), line)
        .read(ConfigurationFile.read(folder.resolve(file), 1, Scope.POOLS));
  }

  @Test
  void theManualOpensThePortWithATokenAndTls() {
    String line = Manual.page("admin-api.md").examples("text").get(0).strip();

    AdminSettings settings =
        admin(line.replace("./ringway up ", "").replaceAll(" (token|own)", " @/$1"));

    assertThat(settings.address()).hasToString("0.0.0.0:7070");
    assertThat(settings.token().authorization()).isEqualTo("Bearer 0123456789abcdef");
    assertThat(settings.tls()).isNotNull();
    assertThat(settings.toString()).doesNotContain("0123456789abcdef");
  }

  @ParameterizedTest
  @CsvSource({
    "--admin-bind 0.0.0.0, give a token with --admin-token-file or RINGWAY_ADMIN_TOKEN",
    "--admin-bind [::], give a token",
    "--admin-bind localhost.test, give a token",
    "--admin-token-file @/short, openssl rand",
    "--admin-token-file @/absent, absent",
    "--admin-host a.test:7070, without a scheme or port",
    "--admin-tls-key @/own.key, needs --admin-tls-certificate",
    "--admin-tls-certificate @/own.pem, PRIVATE KEY"
  })
  void aWrongFlagIsNamedWithItsFix(String line, String fix) {
    assertThatThrownBy(() -> admin(line))
        .isInstanceOf(UserException.class)
        .hasMessageContaining(fix)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void onlyAFileOfTwemproxyGetsItsStatsPortUnasked() {
    assertThat(stats("nutcracker.yml", ""))
        .isEqualTo(new StatsPort.Settings(Address.loopback(22222), false));
    assertThat(stats("nutcracker.yml", "-s 0")).isNull();
    assertThat(stats("ringway.yaml", "-i 100")).isNull();
    assertThat(stats("ringway.yaml", "-s9 -a ::"))
        .isEqualTo(new StatsPort.Settings(new Address.Tcp("::", 9), true));
    assertThatThrownBy(() -> stats("ringway.yaml", "-s 2")).hasMessageContaining("already taken");

    String example = Manual.page("monitoring.md").examples("text").get(0).strip();
    assertThat(stats("nutcracker.yml", example.replaceFirst(".*yml ", "")).address())
        .hasToString("0.0.0.0:22222");
  }
}
