package dev.ringway.app.config;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.node.NodeSettings;
import dev.ringway.pool.PoolAccess;
import dev.ringway.protocol.Credentials;
import dev.ringway.protocol.Protocol;
import dev.ringway.router.Route;
import dev.ringway.testkit.Authority;
import dev.ringway.transport.Address;
import dev.ringway.transport.ServerTls;
import dev.ringway.transport.TlsIdentity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccessKeysTest extends ConfigFiles {
  private static final String POOL = "pools:\n p:\n  memcache_listen: 2\n  servers: ['a:1']\n  ";
  private static final Credentials HUNTER = new Credentials(null, "hunter2");

  @Test
  void clientsAndServersHavePasswordsOfTheirOwn() {
    Route both = route(POOL + "password: hunter2\n  server_user: u\n  server_password: hunter3");
    assertThat(both.credentials()).isEqualTo(HUNTER);
    assertThat(both.pool().access())
        .isEqualTo(new PoolAccess(new Credentials("u", "hunter3"), null, null));
    assertThat(both + " " + both.pool().access()).doesNotContain("hunter");

    assertThat(route(POOL + "server_password: hunter2").credentials()).isNull();
    assertThat(route(POOL + "password: hunter2").pool().access().credentials()).isNull();
  }

  @Test
  void redisAuthOfTwemproxyIsForBoth() {
    Route route = route("p: {listen: 'h:2', redis: true, redis_auth: hunter2, servers: ['a:1:1']}");
    assertThat(route.credentials())
        .isEqualTo(route.pool().access().credentials())
        .isEqualTo(HUNTER);
  }

  @Test
  void handoverAsksForADigestOfTheFirstPasswordThatThereIs() {
    Credentials digest =
        handoverOf("password: a\n  server_password: b\n  handover_password: hunter2");
    assertThat(digest.password()).doesNotContain("hunter2");
    assertThat(handoverOf("password: a\n  server_password: hunter2")).isEqualTo(digest);
    assertThat(handoverOf("password: hunter2")).isEqualTo(digest);
    assertThat(handoverOf("password: a")).isNotEqualTo(digest);
    assertThat(handoverOf("")).isNull();
  }

  private Credentials handoverOf(String keys) {
    return route(POOL + keys).pool().access().handoverCredentials();
  }

  @ParameterizedTest
  @ValueSource(strings = {"hunter2", "hunter2\n", "\ufeffhunter2\r\n", "\nhunter2 \n\n"})
  void passwordFileReadsTheSameHoweverItWasSaved(String text) throws IOException {
    Files.writeString(folder.resolve("secret"), text);
    assertThat(route(POOL + "password_file: secret").credentials()).isEqualTo(HUNTER);
    Files.writeString(folder.resolve("secret"), text.replace("\ufeff", ""), UTF_16);
    assertThat(route(POOL + "Password-File: secret").credentials()).isEqualTo(HUNTER);
  }

  @Test
  void passwordComesFromTheEnvironment() {
    NodeSettings node =
        load("nodes: {n: {listen: 1, user: u, password_env: HOME}}").nodes().get("n");
    assertThat(node.credentials()).isEqualTo(new Credentials("u", System.getenv("HOME")));
  }

  @Test
  void everyKeyOfTlsTakesEffect() {
    Authority authority = Authority.in(folder);
    Authority.Issued front = authority.issue();
    Authority.Issued back = authority.issue();
    Path ca = authority.certificate();
    String keys =
        "tls: {%s, client_ca: %s}\n  server_tls: {%s, ca: %2$s, name: n}"
            .formatted(files(front), folder.relativize(ca), files(back));
    Configuration configuration = load(POOL + keys);
    ServerTls clients = configuration.routes().get(0).listeners().get(Protocol.MEMCACHED).tls();
    PoolAccess access = configuration.routes().get(0).pool().access();

    assertThat(clients.checksClients()).isTrue();
    assertThat(clients.identity()).isEqualTo(identity(front));
    assertThat(access.tls().identity()).isEqualTo(identity(back));
    assertThat(access.tls().ca()).isEqualTo(ca);
    assertThat(configuration.handoverIdentity("p")).isEqualTo(identity(front));
    assertThat(load(POOL + keys + "\n  handover_tls: {" + files(back) + "}").handoverIdentity("p"))
        .isEqualTo(identity(back));
  }

  @Test
  void handoverSpeaksTlsBeyondLoopbackIfTheServersDo() {
    PoolAccess access = route(POOL + "server_tls: true").pool().access();
    assertThat(access.tlsToHandover(new Address.Tcp("10.0.0.7", 1))).isNotNull();
    assertThat(access.tlsToHandover(Address.loopback(1))).isNull();
    assertThat(route(POOL + "server_tls: false").pool().access()).isEqualTo(PoolAccess.OPEN);
  }

  @Test
  void commandReadsOnlyTheSecretsThatItNeeds() throws IOException {
    String nodes = "nodes: {n: {listen: 1, password_file: elsewhere}}\n";
    Path file = Files.writeString(folder.resolve("a.yaml"), nodes + POOL + "password: hunter2");
    assertThat(ConfigurationFile.read(file, 1, Scope.POOLS).routes().get(0).credentials())
        .isEqualTo(HUNTER);
    assertThatThrownBy(() -> ConfigurationFile.read(file, 1, Scope.EVERYTHING))
        .hasMessageContaining("no such file");

    Files.writeString(file, POOL + "password_file: elsewhere");
    assertThat(ConfigurationFile.read(file, 1, Scope.RINGS).routes()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          password_file: none                          | no such file
          password_file: empty                         | the file is empty
          password_file: lines                         | several lines
          password_env: RINGWAY_UNSET                  | no variable RINGWAY_UNSET
          password_env: hunter2                        | no variable of that name
          password: hunter2;password_env: HOME         | keep one of the two
          user: u                                      | add password_file
          password: hunter2;user: two words            | one word
          backend: memcached;server_password: hunter 2 | no password with a space
          tls: {key: k}                                | 'certificate' is missing
          tls: {certificate: none}                     | none does not exist
          tls: {certificate: '-----BEGIN hunter2'}     | takes the path of a file
          tls: {cert: a}                               | unknown key 'cert'
          server_tls: {ca: lines}                      | PEM format
          server_tls: maybe                            | true or false
          handover_tls: {certificate: a}               | add server_tls
          """)
  void wrongKeyIsNamedWithItsFixAndWithoutTheSecret(String keys, String fix) throws IOException {
    Files.writeString(folder.resolve("empty"), "\r\n");
    Files.writeString(folder.resolve("lines"), "hunter2\nhunter3\n");
    assertThat(refusal(POOL + keys.replace(";", "\n  ")))
        .contains("file.yml, line ", fix)
        .doesNotContain("hunter");
  }

  private static String files(Authority.Issued issued) {
    return "certificate: " + issued.certificate() + ", key: " + issued.key();
  }

  private static TlsIdentity identity(Authority.Issued issued) {
    return new TlsIdentity(issued.certificate(), issued.key());
  }
}
