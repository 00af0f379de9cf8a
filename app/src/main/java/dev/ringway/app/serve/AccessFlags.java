package dev.ringway.app.serve;

import dev.ringway.app.cli.TlsFlags;
import dev.ringway.app.config.Gate;
import dev.ringway.app.input.Origin;
import dev.ringway.app.input.Secrets;
import dev.ringway.protocol.Credentials;
import dev.ringway.transport.ServerTls;
import dev.ringway.transport.TlsIdentity;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags that say what clients are asked for. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class AccessFlags {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      description = "A file with the password that clients must give.")
  @Nullable Path passwordFile;

  @Option(
      names = "--password-env",
      paramLabel = "NAME",
      description = "An environment variable with that password.")
  @Nullable String passwordVariable;

  /** Only to refuse it: as an unknown flag, it would be printed with its value. */
  @Option(names = "--password", hidden = true, arity = "0..1")
  @Nullable String password;

  @Option(
      names = "--user",
      paramLabel = "NAME",
      description = "The name that clients must give with the password.")
  @Nullable String user;

  @Mixin TlsFlags own = new TlsFlags();

  @Option(
      names = "--tls-client-ca",
      paramLabel = "FILE",
      description = "Lets in only clients with a certificate that this CA has signed.")
  @Nullable Path clientCa;

  Gate read() {
    return new Gate(credentials(), tls());
  }

  private @Nullable Credentials credentials() {
    if (password != null) {
      throw misuse("others can read a command line; use --password-file or --password-env");
    }
    if (passwordFile != null && passwordVariable != null) {
      throw misuse("--password-file and --password-env both give the password; keep one");
    }
    Origin flag = new Origin(passwordFile != null ? "--password-file" : "--password-env");
    String secret;
    if (passwordFile != null) {
      secret = Secrets.inFile(passwordFile, flag);
    } else if (passwordVariable != null) {
      secret = Secrets.inEnvironment(passwordVariable, flag);
    } else if (user != null) {
      throw misuse("--user needs --password-file or --password-env");
    } else {
      return null;
    }
    Credentials unnamed = flag.check(() -> new Credentials(null, secret));
    return new Origin("--user").check(() -> new Credentials(user, unnamed.password()));
  }

  private @Nullable ServerTls tls() {
    TlsIdentity identity = own.identity();
    if (identity == null && clientCa != null) {
      throw misuse("--tls-client-ca needs --tls-certificate");
    }
    return identity == null
        ? null
        : new Origin("TLS").check(() -> ServerTls.of(identity, clientCa));
  }

  private ParameterException misuse(String message) {
    return new ParameterException(command.commandLine(), message);
  }
}
