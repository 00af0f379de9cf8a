package dev.ringway.app.config;

import dev.ringway.app.input.Parse;
import dev.ringway.app.input.Secrets;
import dev.ringway.app.input.Section;
import dev.ringway.app.input.Value;
import dev.ringway.pool.Backend;
import dev.ringway.pool.PoolAccess;
import dev.ringway.protocol.Credentials;
import dev.ringway.transport.ClientTls;
import dev.ringway.transport.ServerTls;
import dev.ringway.transport.TlsIdentity;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the passwords and the TLS of one node or pool in a ringway.yaml.
 *
 * @param file paths are relative to its folder
 */
record AccessKeys(Section owner, Path file) {
  static final List<String> FOR_CLIENTS = keys("", "user", "tls", "allow_no_password");
  static final List<String> FOR_SERVERS = keys("server_", "server_user", "server_tls");
  static final List<String> FOR_HANDOVER = keys("handover_", "handover_tls");

  private static List<String> keys(String prefix, String... others) {
    return Stream.concat(passwordKeys(prefix), Stream.of(others)).toList();
  }

  private static Stream<String> passwordKeys(String prefix) {
    return Stream.of("password", "password_file", "password_env").map(key -> prefix + key);
  }

  Gate forClients() {
    return new Gate(credentials(""), owner.find("tls").map(this::serverTls).orElse(null));
  }

  /** Where the servers ask for nothing, the handover still asks what the pool's clients must. */
  PoolAccess forServers(Backend backend, Gate clients) {
    Credentials credentials = credentials("server_");
    if (backend == Backend.MEMCACHED
        && credentials != null
        && credentials.password().contains(" ")) {
      throw passwordSetting("server_")
          .orElseThrow()
          .problem("memcached takes no password with a space in it; choose another");
    }
    ClientTls tls = owner.find("server_tls").map(this::clientTls).orElse(null);
    String forHandover = passwordOf("handover_").orElse(null);
    PoolAccess access = new PoolAccess(credentials, tls, forHandover);
    return access.guardsHandover() || clients.credentials() == null
        ? access
        : new PoolAccess(null, tls, clients.credentials().password());
  }

  /** The certificate that the handover shows. Without one it shows that of server_tls. */
  Optional<TlsIdentity> forHandover(Gate clients, PoolAccess servers) {
    Value setting = owner.find("handover_tls").orElse(null);
    if (setting == null) {
      return Optional.ofNullable(clients.tls()).map(ServerTls::identity);
    }
    if (servers.tls() == null) {
      throw setting.problem("the handover speaks TLS only if the servers do; add server_tls");
    }
    TlsIdentity identity = identity(setting.section(List.of("certificate", "key")));
    return Optional.of(setting.origin().check(() -> ServerTls.of(identity, null)).identity());
  }

  private @Nullable Credentials credentials(String prefix) {
    Value setting = passwordSetting(prefix).orElse(null);
    Value user = owner.find(prefix + "user").orElse(null);
    if (setting == null && user != null) {
      throw user.problem("a user needs a password; add " + prefix + "password_file");
    }
    if (setting == null) {
      return null;
    }
    String password = password(setting);
    return user == null
        ? new Credentials(null, password)
        : user.as(name -> new Credentials(name, password));
  }

  Optional<String> passwordOf(String prefix) {
    return passwordSetting(prefix).map(this::password);
  }

  private Optional<Value> passwordSetting(String prefix) {
    List<Value> given = passwordKeys(prefix).map(owner::find).flatMap(Optional::stream).toList();
    if (given.size() > 1) {
      throw given
          .get(1)
          .problem(
              "the password is already set by " + given.get(0).key() + "; keep one of the two");
    }
    return given.stream().findFirst();
  }

  private String password(Value setting) {
    String password;
    if (setting.key().matches("(?i).*file")) {
      password = Secrets.inFile(path(setting), setting.origin());
    } else if (setting.key().matches("(?i).*env")) {
      password = Secrets.inEnvironment(setting.as(name -> name), setting.origin());
    } else if (setting.verbatim().isEmpty()) {
      throw setting.problem("the password is empty; put it in single quotes, or remove the line");
    } else {
      password = setting.verbatim();
    }
    return setting.origin().check(() -> new Credentials(null, password)).password();
  }

  private ServerTls serverTls(Value setting) {
    Section tls = setting.section(List.of("certificate", "key", "client_ca"));
    Path clientCa = tls.find("client_ca").map(this::path).orElse(null);
    return setting.origin().check(() -> ServerTls.of(identity(tls), clientCa));
  }

  @Nullable ClientTls clientTls(Value setting) {
    if (!setting.isMapping()) {
      return setting.as(Parse::bool) ? ClientTls.of(null, null) : null;
    }
    Section tls = setting.section(List.of("ca", "certificate", "key", "name"));
    Path ca = tls.find("ca").map(this::path).orElse(null);
    boolean hasOwn = tls.find("certificate").isPresent() || tls.find("key").isPresent();
    ClientTls byHost =
        setting.origin().check(() -> ClientTls.of(ca, hasOwn ? identity(tls) : null));
    return tls.find("name", byHost::expecting).orElse(byHost);
  }

  TlsIdentity identity(Section tls) {
    Path certificate = path(tls.require("certificate"));
    return new TlsIdentity(certificate, tls.find("key").map(this::path).orElse(certificate));
  }

  private Path path(Value setting) {
    if (setting.verbatim().contains("-----BEGIN")) {
      throw setting.problem(setting.key() + " takes the path of a file; move this text into one");
    }
    return setting.as(file::resolveSibling);
  }
}
