package dev.ringway.transport;

import io.netty.handler.ssl.NotSslRecordException;
import java.nio.channels.ClosedChannelException;
import java.util.Locale;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/**
 * Plain words for the failures of TLS, which BoringSSL and the JDK each report in their own way.
 */
final class TlsErrors {
  private TlsErrors() {}

  static boolean isOne(Throwable error) {
    return error instanceof SSLException || error.getCause() instanceof SSLException;
  }

  /** Why a server that should be called {@code name} cannot be used, and what to do. */
  static String ofServer(Throwable error, String name) {
    String said = wordsOf(error);
    if (isAlertAboutCertificate(said)) {
      return "it refused the client certificate, or wants one; give one that its CA has signed";
    } else if (hasAny(said, "no subject alternative", "no name matching")) {
      return "its TLS certificate is not for %s; dial a name that it has, or set the server name"
          .formatted(name);
    } else if (said.contains("non-ldh")) {
      return "TLS cannot check a name such as %s; give its certificate one of letters, digits, dots and hyphens, and set that as the server name"
          .formatted(name);
    } else if (isOutOfDate(said)) {
      return "its TLS certificate has expired or is not valid yet; renew it, or check the clocks";
    } else if (isUntrusted(said)) {
      return "no trusted CA has signed its TLS certificate; give the CA's certificate";
    } else if (error instanceof NotSslRecordException || said.contains("wrong version number")) {
      return "it does not speak TLS; turn TLS on there, or off here";
    } else if (error instanceof ClosedChannelException || !isOne(error)) {
      return "it hung up in the TLS handshake; check that it speaks TLS, and whether it wants a client certificate";
    }
    return other(error);
  }

  /** Why a client was turned away, and what to do. */
  static String ofClient(Throwable error) {
    String said = wordsOf(error);
    if (isAlertAboutCertificate(said)) {
      return "it refused this server's certificate; give it the CA, and check the names and dates";
    } else if (said.contains("bad packet length")) {
      // What BoringSSL makes of OpenSSL's alert in TLS 1.3.
      return "it probably refused this server's certificate; give it the CA, and check the names";
    } else if (hasAny(said, "did not return a certificate", "empty client certificate")) {
      return "it showed no certificate; give it one that the client CA has signed";
    } else if (isOutOfDate(said)) {
      return "its certificate has expired or is not valid yet; renew it, or check the clocks";
    } else if (isUntrusted(said)) {
      return "the client CA has not signed its certificate; give it one that the CA has signed";
    }
    return other(error);
  }

  private static String other(Throwable error) {
    Throwable root = error;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    // Netty's message for a bad record is a dump of it, which may hold a password.
    String detail = root instanceof NotSslRecordException ? "a bad record" : root.getMessage();
    return "TLS failed (%s); check that both ends have TLS 1.2 or 1.3, and certificates fit for their use"
        .formatted(String.valueOf(detail).replaceAll("\\p{Cntrl}", " "));
  }

  private static boolean isAlertAboutCertificate(String said) {
    return said.matches(
        "(?s).*alert:? (bad certificate|certificate|unknown ca|unsupported cert).*");
  }

  private static boolean isOutOfDate(String said) {
    return hasAny(said, "validity check failed", "notafter", "notbefore");
  }

  private static boolean isUntrusted(String said) {
    return hasAny(said, "certification path", "trust anchor", "signature check failed");
  }

  private static boolean hasAny(String said, String... phrases) {
    return Stream.of(phrases).anyMatch(said::contains);
  }

  private static String wordsOf(Throwable error) {
    StringBuilder words = new StringBuilder(String.valueOf(error.getMessage()));
    if (error.getCause() != null) {
      words.append('\n').append(wordsOf(error.getCause()));
    }
    return words.toString().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
