package dev.ringway.app.cli;

import dev.ringway.app.admin.Token;
import dev.ringway.app.input.Origin;
import dev.ringway.transport.Address;
import dev.ringway.transport.JdkTls;
import java.nio.file.Path;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The flags with which a command gets into an admin port. */
public final class AdminLogin {
  @Option(
      names = Token.FLAG,
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description =
          "A file with the admin token or, if there is none, the pool's password (default: $"
              + Token.VARIABLE
              + ").")
  @Nullable Path tokenFile;

  @Option(
      names = "--admin-tls",
      scope = ScopeType.INHERIT,
      description = "Speaks TLS to the admin port.")
  boolean speaksTls;

  @Option(
      names = "--admin-ca",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description = "The same, but trusts only the PEM certificates in this file.")
  @Nullable Path ca;

  public AdminClient clientOf(List<Address.Tcp> servers) {
    SSLContext tls =
        speaksTls || ca != null ? new Origin("--admin-ca").check(() -> JdkTls.forClient(ca)) : null;
    return new AdminClient(servers, Token.findToSend(tokenFile), tls);
  }
}
