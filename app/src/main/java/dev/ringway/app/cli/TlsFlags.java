package dev.ringway.app.cli;

import dev.ringway.transport.TlsIdentity;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The certificate that a server shows. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class TlsFlags {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--tls-certificate",
      paramLabel = "FILE",
      description = "Turns TLS on, with this PEM certificate and its chain.")
  @Nullable Path certificate;

  @Option(
      names = "--tls-key",
      paramLabel = "FILE",
      description = "Its PEM key (default: in the certificate's file).")
  @Nullable Path key;

  /** Null without TLS. */
  public @Nullable TlsIdentity identity() {
    if (certificate != null) {
      return new TlsIdentity(certificate, Objects.requireNonNullElse(key, certificate));
    } else if (key != null) {
      throw new ParameterException(command.commandLine(), "--tls-key needs --tls-certificate");
    }
    return null;
  }
}
