package dev.ringway.replicated;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.security.spec.NamedParameterSpec;
import java.util.Arrays;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/**
 * Turns the shared secret into TLS. Every member derives the same Ed25519 key from it, and trusts
 * only a peer that proves to hold that key. The JDK has no TLS with pre-shared keys, and JGroups'
 * own encryption leaves a stranger's message headers to be parsed.
 */
final class ClusterKey {
  private static final byte[] PURPOSE = "ringway-replicated member key".getBytes(UTF_8);

  /** The peer has shown another key. */
  static final class WrongKeyException extends CertificateException {
    WrongKeyException() {
      super("the peer has another secret");
    }
  }

  private ClusterKey() {}

  static SSLContext tlsFor(String secret) {
    try {
      KeyPair key = derive(secret);
      SSLContext context = SSLContext.getInstance("TLSv1.3");
      context.init(managersOf(key), new TrustManager[] {new Pinned(key.getPublic())}, null);
      return context;
    } catch (GeneralSecurityException | IOException unsupported) {
      throw new ReplicationException("this JVM lacks TLS 1.3 with Ed25519", unsupported);
    }
  }

  static KeyManager[] managersOf(KeyPair key) throws GeneralSecurityException, IOException {
    char[] noPassword = {};
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    store.setKeyEntry(
        "member", key.getPrivate(), noPassword, new Certificate[] {SelfSigned.certificate(key)});
    KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
    keys.init(store, noPassword);
    return keys.getKeyManagers();
  }

  static KeyPair derive(String secret) throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(secret.getBytes(UTF_8), mac.getAlgorithm()));
    KeyPairGenerator generator = KeyPairGenerator.getInstance("Ed25519", "SunEC");
    generator.initialize(NamedParameterSpec.ED25519, new Seed(mac.doFinal(PURPOSE)));
    return generator.generateKeyPair();
  }

  /** An Ed25519 private key is 32 random bytes, and only the generator computes the public one. */
  private static final class Seed extends SecureRandom {
    private final byte[] seed;

    Seed(byte[] seed) {
      this.seed = seed;
    }

    @Override
    public void nextBytes(byte[] bytes) {
      System.arraycopy(seed, 0, bytes, 0, bytes.length);
    }
  }

  private record Pinned(PublicKey key) implements X509TrustManager {
    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      if (!Arrays.equals(chain[0].getPublicKey().getEncoded(), key.getEncoded())) {
        throw new WrongKeyException();
      }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      checkClientTrusted(chain, type);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
