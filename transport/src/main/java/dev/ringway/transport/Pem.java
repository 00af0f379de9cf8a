package dev.ringway.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Reads PEM files. Netty's reader lacks the two older forms of a key, which many tools still write.
 * A fault is an {@link IllegalArgumentException} that names the file and quotes nothing of it.
 */
final class Pem {
  private static final int MAX_BYTES = 2 << 20;
  private static final int INTEGER = 0x02;
  private static final int OCTETS = 0x04;
  private static final int SEQUENCE = 0x30;
  private static final Pattern BLOCK =
      Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END \\1-----", Pattern.DOTALL);

  private Pem() {}

  /** Returns at least one. */
  static List<X509Certificate> certificates(Path file) {
    List<X509Certificate> found = new ArrayList<>();
    for (MatchResult block : blocks(file, "CERTIFICATE")) {
      try {
        InputStream der = new ByteArrayInputStream(content(block));
        found.add(
            (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(der));
      } catch (CertificateException | IllegalArgumentException damaged) {
        throw fault(file, "holds a damaged certificate; copy the file again");
      }
    }
    return found;
  }

  /** Returns the file's key, if it is whole and of the same kind as this public one. */
  static Optional<PrivateKey> key(Path file, PublicKey kind) {
    MatchResult block = blocks(file, "PRIVATE KEY").get(0);
    if (block.group().startsWith("-----BEGIN ENCRYPTED") || block.group(2).contains("Proc-Type:")) {
      throw fault(file, "holds an encrypted key; decrypt it with 'openssl pkey -in OLD -out NEW'");
    }
    try {
      byte[] key =
          block.group(1).equals("PRIVATE KEY") ? content(block) : asPkcs8(content(block), kind);
      return Optional.of(
          KeyFactory.getInstance(kind.getAlgorithm())
              .generatePrivate(new PKCS8EncodedKeySpec(key)));
    } catch (GeneralSecurityException | IllegalArgumentException unfit) {
      return Optional.empty();
    }
  }

  /** PKCS #8 is a version, the algorithm as the public key begins with it, and the older form. */
  private static byte[] asPkcs8(byte[] olderForm, PublicKey kind) {
    byte[] publicKey = kind.getEncoded();
    int algorithmAt = 2 + (publicKey[1] < 0 ? publicKey[1] & 0x7f : 0);
    int algorithmBytes = 2 + publicKey[algorithmAt + 1];
    ByteArrayOutputStream fields = new ByteArrayOutputStream();
    fields.writeBytes(der(INTEGER, new byte[] {0}));
    fields.write(publicKey, algorithmAt, algorithmBytes);
    fields.writeBytes(der(OCTETS, olderForm));
    return der(SEQUENCE, fields.toByteArray());
  }

  private static byte[] der(int tag, byte[] content) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    if (content.length > 0xff) {
      out.write(0x82);
      out.write(content.length >> 8);
    } else if (content.length > 0x7f) {
      out.write(0x81);
    }
    out.write(content.length);
    out.writeBytes(content);
    return out.toByteArray();
  }

  private static byte[] content(MatchResult block) {
    return Base64.getMimeDecoder().decode(block.group(2));
  }

  private static List<MatchResult> blocks(Path file, String label) {
    List<MatchResult> found =
        BLOCK.matcher(textOf(file)).results().filter(one -> one.group(1).endsWith(label)).toList();
    if (found.isEmpty()) {
      throw fault(file, "has no BEGIN and END lines of a " + label + "; give a file in PEM format");
    }
    return found;
  }

  private static String textOf(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw fault(file, "is over 2 MiB; check that it is the PEM file");
      }
      // Without its zero bytes, a file that was saved as UTF-16 reads the same.
      return new String(bytes, ISO_8859_1).replace("\0", "");
    } catch (NoSuchFileException e) {
      throw fault(file, "does not exist; check the path");
    } catch (AccessDeniedException e) {
      throw fault(file, "may not be read by this user; check its permissions");
    } catch (IOException e) {
      throw fault(file, "cannot be read (" + e.getMessage() + "); check the path");
    }
  }

  static IllegalArgumentException fault(Path file, String causeAndFix) {
    return new IllegalArgumentException(file + " " + causeAndFix);
  }
}
