package dev.ringway.app.serve;

import dev.ringway.app.admin.AdminServer;
import dev.ringway.app.admin.AdminSettings;
import dev.ringway.app.admin.Token;
import dev.ringway.app.cli.Flags;
import dev.ringway.app.config.Addresses;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.input.Origin;
import dev.ringway.transport.Address;
import dev.ringway.transport.JdkTls;
import dev.ringway.transport.TlsIdentity;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The flags of the admin port, which every server has. */
final class AdminFlags {
  private static final String BIND = "--admin-bind";
  private static final String PORT = "--admin-port";

  @Option(
      names = PORT,
      paramLabel = "PORT",
      converter = Flags.Port.class,
      description =
          "The port for the admin API, console, metrics and probes (default: 7070 for a balancer"
              + " or with a ZooKeeper, else none).")
  @Nullable Integer port;

  @Option(
      names = BIND,
      paramLabel = "HOST",
      description = "Its address (default: 127.0.0.1). Beyond loopback it needs a token.")
  @Nullable String bind;

  @Option(
      names = Token.FLAG,
      paramLabel = "FILE",
      description = "A file with the token that changes need (default: $" + Token.VARIABLE + ").")
  @Nullable Path tokenFile;

  @Option(
      names = "--admin-host",
      paramLabel = "NAME",
      split = ",",
      description = "A host name under which figures are served without the token.")
  List<String> hosts = new ArrayList<>();

  @Option(
      names = "--admin-tls-certificate",
      paramLabel = "FILE",
      description = "Turns TLS on for the admin port, with this PEM certificate and its chain.")
  @Nullable Path certificate;

  @Option(
      names = "--admin-tls-key",
      paramLabel = "FILE",
      description = "Its PEM key (default: in the certificate's file).")
  @Nullable Path key;

  static boolean includes(OptionSpec flag) {
    return flag.longestName().startsWith("--admin-");
  }

  /** Checks the flags, and reserves their port in the configuration. */
  AdminSettings read(Configuration configuration) {
    Token token = Token.find(tokenFile);
    SSLContext tls = tls();
    boolean isAskedFor = port != null || bind != null || tls != null || tokenFile != null;
    AdminSettings settings =
        new Origin(BIND).check(() -> new AdminSettings(address(), isAskedFor, names(), token, tls));
    if (isAskedFor) {
      configuration.claim(settings.address(), settings.origin());
    }
    return settings;
  }

  private Address.Tcp address() {
    return Addresses.listener(bind, Objects.requireNonNullElse(port, AdminServer.DEFAULT_PORT));
  }

  private List<String> names() {
    for (String host : hosts) {
      if (!host.matches("[\\w.-]+")) {
        throw new Origin("--admin-host")
            .problem("'%s' is no host name; give one without a scheme or port".formatted(host));
      }
    }
    return List.copyOf(hosts);
  }

  private @Nullable SSLContext tls() {
    if (certificate == null && key != null) {
      throw new Origin("--admin-tls-key").problem("it needs --admin-tls-certificate; add that");
    }
    if (certificate == null) {
      return null;
    }
    TlsIdentity own = new TlsIdentity(certificate, Objects.requireNonNullElse(key, certificate));
    return new Origin("--admin-tls-certificate").check(() -> JdkTls.forServer(own));
  }
}
