package dev.ringway.testkit;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A certificate authority for one test. It has {@code openssl} write PEM files into a folder. */
public final class Authority {
  private static final String LOOPBACK = "DNS:localhost,IP:127.0.0.1";
  private static final String NEW_KEY = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
  private static final char[] NO_PASSWORD = {};

  /** A certificate for servers and clients alike, and its key. */
  public record Issued(Path certificate, Path key) {}

  private final Path folder;
  private int issued;

  private Authority(Path folder) {
    this.folder = folder;
    openssl("req -x509 %s -subj /CN=%s -days 2 -keyout ca.key -out ca.pem", NEW_KEY, name());
  }

  /** Makes a new authority, in a folder of its own within this one. */
  public static Authority in(Path parent) {
    return new Authority(Unchecked.io(() -> Files.createTempDirectory(parent, "ca")));
  }

  /** The certificate that its peers trust. */
  public Path certificate() {
    return folder.resolve("ca.pem");
  }

  /** Issues a certificate for localhost and 127.0.0.1. */
  public Issued issue() {
    return issue(LOOPBACK, 2);
  }

  /** Issues one for names such as {@code DNS:a.test,IP:127.0.0.2}. */
  public Issued issueFor(String names) {
    return issue(names, 2);
  }

  public Issued issueExpired() {
    return issue(LOOPBACK, -1);
  }

  private synchronized Issued issue(String names, int days) {
    String stem = "issued-" + ++issued;
    openssl(
        "req %s -subj /CN=%2$s -addext subjectAltName=%3$s -keyout %2$s.key -out %2$s.csr",
        NEW_KEY, stem, names);
    openssl(
        "x509 -req -in %1$s.csr -copy_extensions copy -CA ca.pem -CAkey ca.key -days %2$d -out %1$s.pem",
        stem, days);
    return new Issued(folder.resolve(stem + ".pem"), folder.resolve(stem + ".key"));
  }

  /** For a client that trusts this authority, and shows these certificates if it is asked to. */
  public SSLContext context(Issued... own) {
    try {
      KeyStore store = KeyStore.getInstance("JKS");
      store.load(null, null);
      store.setCertificateEntry("ca", read(certificate()));
      for (Issued one : own) {
        Certificate[] chain = {read(one.certificate())};
        store.setKeyEntry(one.key().toString(), readKey(one.key()), NO_PASSWORD, chain);
      }
      KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
      keys.init(store, NO_PASSWORD);
      TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException("cannot read the files in " + folder, e);
    }
  }

  private static Certificate read(Path file) throws GeneralSecurityException, IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return CertificateFactory.getInstance("X.509").generateCertificate(in);
    }
  }

  private static PrivateKey readKey(Path file) throws GeneralSecurityException, IOException {
    byte[] key = Base64.getMimeDecoder().decode(Files.readString(file).replaceAll("--.*--", ""));
    return KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(key));
  }

  private String name() {
    return String.valueOf(folder.getFileName());
  }

  @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are no dependency
  private void openssl(String format, Object... values) {
    ProcessBuilder command = new ProcessBuilder(Programs.require("openssl").toString());
    command.command().addAll(List.of(format.formatted(values).split(" ", -1)));
    Finished run = Finished.run(command.directory(folder.toFile()));
    if (run.exitCode() != 0) {
      throw new IllegalStateException(command.command() + " failed: " + run.err());
    }
  }
}
