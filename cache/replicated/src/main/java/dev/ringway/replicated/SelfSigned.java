package dev.ringway.replicated;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.security.auth.x500.X500Principal;

/**
 * Wraps an Ed25519 key in the least X.509 certificate that TLS takes. The JDK can only read one.
 */
final class SelfSigned {
  private static final int INTEGER = 0x02;
  private static final int BIT_STRING = 0x03;
  private static final int OBJECT_ID = 0x06;
  private static final int UTC_TIME = 0x17;
  private static final int GENERALIZED_TIME = 0x18;
  private static final int SEQUENCE = 0x30;
  private static final int ONE_BYTE_OF_LENGTH = 0x81;

  private SelfSigned() {}

  static Certificate certificate(KeyPair key) throws GeneralSecurityException {
    byte[] ed25519 = der(SEQUENCE, der(OBJECT_ID, new byte[] {43, 101, 112}));
    byte[] name = new X500Principal("CN=ringway").getEncoded();
    byte[] serial = der(INTEGER, new byte[] {1});
    byte[] always =
        der(
            SEQUENCE,
            der(UTC_TIME, "700101000000Z".getBytes(US_ASCII)),
            der(GENERALIZED_TIME, "99991231235959Z".getBytes(US_ASCII)));
    byte[] body = der(SEQUENCE, serial, ed25519, name, always, name, key.getPublic().getEncoded());

    Signature signer = Signature.getInstance("Ed25519");
    signer.initSign(key.getPrivate());
    signer.update(body);
    byte[] noUnusedBits = {0};
    byte[] whole = der(SEQUENCE, body, ed25519, der(BIT_STRING, noUnusedBits, signer.sign()));
    return CertificateFactory.getInstance("X.509")
        .generateCertificate(new ByteArrayInputStream(whole));
  }

  /** Encodes one element, which here is always shorter than 256 bytes. */
  private static byte[] der(int tag, byte[]... parts) {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    for (byte[] part : parts) {
      content.writeBytes(part);
    }
    ByteArrayOutputStream element = new ByteArrayOutputStream();
    element.write(tag);
    if (content.size() > Byte.MAX_VALUE) {
      element.write(ONE_BYTE_OF_LENGTH);
    }
    element.write(content.size());
    element.writeBytes(content.toByteArray());
    return element.toByteArray();
  }
}
