package dev.ringway.transport;

import io.netty.handler.ssl.SslContextBuilder;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * The PEM files with which one end of a connection proves who it is. They may be one file.
 *
 * @param certificate its own certificate, followed by any intermediate ones
 * @param key an RSA or EC key that is not encrypted
 */
public record TlsIdentity(Path certificate, Path key) {
  private static final Map<String, String> SIGNATURES =
      Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA");

  /** Reads and checks the files, so that a mistake shows now and not in each handshake. */
  SslContextBuilder readInto(BiFunction<PrivateKey, List<X509Certificate>, SslContextBuilder> use) {
    List<X509Certificate> chain = Pem.certificates(certificate);
    checkDates(chain.get(0));
    PublicKey shown = chain.get(0).getPublicKey();
    String signature = SIGNATURES.get(shown.getAlgorithm());
    if (signature == null) {
      throw Pem.fault(
          certificate, "has a key of type " + shown.getAlgorithm() + "; use one with RSA or EC");
    }
    String mismatch =
        "is not the key of the first certificate in %s; give the key that it was issued for";
    PrivateKey secret =
        Pem.key(key, shown)
            .filter(candidate -> arePair(candidate, shown, signature))
            .orElseThrow(() -> Pem.fault(key, mismatch.formatted(certificate)));
    return use.apply(secret, chain);
  }

  private void checkDates(X509Certificate own) {
    Instant from = own.getNotBefore().toInstant();
    Instant until = own.getNotAfter().toInstant();
    if (Instant.now().isAfter(until)) {
      throw Pem.fault(certificate, "expired at " + until + "; renew it");
    }
    if (Instant.now().isBefore(from)) {
      throw Pem.fault(certificate, "is not valid before " + from + "; check this machine's clock");
    }
  }

  private static boolean arePair(PrivateKey secret, PublicKey shown, String algorithm) {
    try {
      Signature signature = Signature.getInstance(algorithm);
      signature.initSign(secret);
      byte[] signed = signature.sign();
      signature.initVerify(shown);
      return signature.verify(signed);
    } catch (GeneralSecurityException unfit) {
      return false;
    }
  }
}
