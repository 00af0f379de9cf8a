package dev.ringway.transport;

import static dev.ringway.fuzz.Oracles.orRefused;
import static dev.ringway.fuzz.Oracles.requireSame;
import static java.nio.charset.StandardCharsets.UTF_16;

import dev.ringway.fuzz.Check;
import dev.ringway.fuzz.Oracles;
import dev.ringway.fuzz.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** A PEM file is read or refused, and alike if it was saved as UTF-16 with CRLF. */
public final class PemCheck {
  private static final KeyPair KEYS = newKeys();
  private static final byte[] PKCS8 = KEYS.getPrivate().getEncoded();

  /** In PKCS #8, the older form of a key on this curve comes after this many bytes. */
  private static final int OLDER_FORM_AT = 28;

  public static final Check CHECK =
      new Check(
          "PEM",
          PemCheck::verify,
          block("PRIVATE KEY", PKCS8),
          block("EC PRIVATE KEY", Arrays.copyOfRange(PKCS8, OLDER_FORM_AT, PKCS8.length)));

  private PemCheck() {}

  private static void verify(byte[] input) throws IOException {
    byte[] fromWindows = Oracles.text(input).replace("\n", "\r\n").getBytes(UTF_16);
    requireSame(read(input), read(fromWindows), "the way that a file was saved does not count");
  }

  private static List<Object> read(byte[] content) throws IOException {
    Path file = Sandbox.write("identity.pem", content);
    return Arrays.asList(
        orRefused(() -> Pem.certificates(file), IllegalArgumentException.class),
        orRefused(
            () -> Pem.key(file, KEYS.getPublic()).isPresent(), IllegalArgumentException.class));
  }

  private static byte[] block(String label, byte[] content) {
    String text = Base64.getMimeEncoder().encodeToString(content);
    return Oracles.bytes("-----BEGIN %s-----\n%s\n-----END %1$s-----\n".formatted(label, text));
  }

  private static KeyPair newKeys() {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(256);
      return generator.generateKeyPair();
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
