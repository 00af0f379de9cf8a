package dev.ringway.messaging.spi;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Reads a URL's options. No error quotes a value that could be a secret. */
public record UrlOptions(Map<String, String> options) {
  /** Refuses all other options, since a misspelt one would silently do nothing. */
  public void allowOnly(List<String> known) {
    for (String name : options.keySet()) {
      if (!known.contains(name)) {
        throw new IllegalArgumentException(
            "the broker URL has the unknown option '%s'; use %s"
                .formatted(name, String.join(", ", known)));
      }
    }
  }

  public Optional<Integer> number(String name, int least, int most) {
    String text = options.get(name);
    if (text == null) {
      return Optional.empty();
    }
    int number = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : Integer.MIN_VALUE;
    if (number < least || number > most) {
      throw wrong(name, "a number from %s to %s".formatted(least, most));
    }
    return Optional.of(number);
  }

  /** Returns one of the choices, which are in lower case. The first is the default. */
  public String choice(String name, String... choices) {
    String text = options.getOrDefault(name, choices[0]).toLowerCase(Locale.ROOT);
    if (!List.of(choices).contains(text)) {
      throw wrong(name, "one of " + String.join(", ", choices));
    }
    return text;
  }

  /**
   * Returns the context that {@code tls=true} asks for. It trusts what the JDK does, or else the
   * PEM file that {@code ca} names. The caller must have the server's name verified.
   */
  public Optional<SSLContext> tls() {
    String ca = options.get("ca");
    if (choice("tls", "false", "true").equals("false")) {
      if (ca != null) {
        throw new IllegalArgumentException("the broker URL has ca without TLS; add tls=true");
      }
      return Optional.empty();
    }
    try {
      return Optional.of(ca == null ? SSLContext.getDefault() : trusting(Path.of(ca)));
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalArgumentException(
          "cannot read certificates from %s (%s); set ca to a PEM file".formatted(ca, e), e);
    }
  }

  private static SSLContext trusting(Path file) throws GeneralSecurityException, IOException {
    KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
    trusted.load(null, null);
    try (InputStream in = Files.newInputStream(file)) {
      for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        trusted.setCertificateEntry("ca-" + trusted.size(), each);
      }
    }
    if (trusted.size() == 0) {
      throw new IOException("it is empty");
    }
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(trusted);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }

  private static IllegalArgumentException wrong(String name, String allowed) {
    return new IllegalArgumentException(
        "the broker URL's option '%s' is wrong; use %s".formatted(name, allowed));
  }
}
