package dev.ringway.pool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.protocol.Credentials;
import dev.ringway.transport.Address;
import dev.ringway.transport.ClientTls;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * How a party gets into a pool's servers. The handover leads to the same data, so it asks for the
 * same. All parties must agree on that.
 *
 * @param credentials null if the servers ask for no password
 * @param tls null to connect in the clear
 * @param handoverPassword null for the servers' password
 */
public record PoolAccess(
    @Nullable Credentials credentials, @Nullable ClientTls tls, @Nullable String handoverPassword) {
  public static final PoolAccess OPEN = new PoolAccess(null, null, null);

  /** The password that all parties share. It guards the handover, and changes of the ring. */
  public @Nullable String ringPassword() {
    return handoverPassword != null || credentials == null
        ? handoverPassword
        : credentials.password();
  }

  /** What the handover asks for: a digest, which opens neither the servers nor ZooKeeper. */
  public @Nullable Credentials handoverCredentials() {
    String password = ringPassword();
    return password == null ? null : new Credentials(null, digestFor("handover", password));
  }

  /** Whether the parties have certificates, and a CA of their own to check each other's with. */
  public boolean knowsPartiesByCertificate() {
    return tls != null && tls.identity() != null && tls.ca() != null;
  }

  /** Whether the handover lets in only those who have a password or a certificate. */
  public boolean guardsHandover() {
    return ringPassword() != null || knowsPartiesByCertificate();
  }

  /** On loopback nobody can listen in, so there TLS serves only to check certificates. */
  public @Nullable ClientTls tlsToHandover(Address handover) {
    boolean needsCertificates = knowsPartiesByCertificate() && handoverPassword == null;
    return needsCertificates || !handover.isLocal() ? tls : null;
  }

  /** Derives a secret for one use. It tells nothing of a password that cannot be guessed. */
  public static String digestFor(String use, String password) {
    try {
      byte[] text = ("ringway " + use + " " + password).getBytes(UTF_8);
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }

  /** Leaves the passwords out. */
  @Override
  public String toString() {
    return (credentials == null ? "no password" : "a password") + (tls == null ? "" : " and TLS");
  }
}
