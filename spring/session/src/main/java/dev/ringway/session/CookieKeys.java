package dev.ringway.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.crypto.tink.AccessesPartialKey;
import com.google.crypto.tink.Aead;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.RegistryConfiguration;
import com.google.crypto.tink.aead.AeadConfig;
import com.google.crypto.tink.aead.XChaCha20Poly1305Key;
import com.google.crypto.tink.util.SecretBytes;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encrypts cookies with the first key, and decrypts them with any. XChaCha20-Poly1305 has nonces so
 * long that a key never wears out, however many cookies it makes.
 */
final class CookieKeys {
  private static final String HOW_TO_MAKE_ONE = "make one with: openssl rand -base64 32";
  private static final int KEY_BYTES = 32;
  private static final int MAX_KEYS = 8;

  /** The format of the cookie, which opens its value. */
  private static final String VERSION = "1.";

  private final Aead aead;

  @AccessesPartialKey
  CookieKeys(List<String> keys) {
    if (keys.isEmpty()) {
      throw new IllegalArgumentException(
          "sessions in a cookie need a secret key, and there is no default; " + HOW_TO_MAKE_ONE);
    }
    if (keys.size() > MAX_KEYS) {
      throw new IllegalArgumentException(
          "there are %d keys; drop the oldest, to leave %d at most"
              .formatted(keys.size(), MAX_KEYS));
    }
    try {
      AeadConfig.register();
      KeysetHandle.Builder keyset = KeysetHandle.newBuilder();
      for (int i = 0; i < keys.size(); i++) {
        var secret = SecretBytes.copyFrom(parse(keys.get(i), i), InsecureSecretKeyAccess.get());
        var entry = KeysetHandle.importKey(XChaCha20Poly1305Key.create(secret)).withFixedId(i + 1);
        keyset.addEntry(i == 0 ? entry.makePrimary() : entry);
      }
      aead = keyset.build().getPrimitive(RegistryConfiguration.get(), Aead.class);
    } catch (GeneralSecurityException unsupported) {
      throw new IllegalStateException(
          "this JVM cannot encrypt cookies: " + unsupported, unsupported);
    }
  }

  private static byte[] parse(String key, int index) {
    byte[] bytes;
    try {
      bytes = Base64.getDecoder().decode(key.strip().replace('-', '+').replace('_', '/'));
    } catch (IllegalArgumentException notBase64) {
      bytes = new byte[0];
    }
    if (bytes.length != KEY_BYTES) {
      throw new IllegalArgumentException(
          "key %d is not %d bytes in base64; %s".formatted(index + 1, KEY_BYTES, HOW_TO_MAKE_ONE));
    }
    return bytes;
  }

  /** The result decrypts only in the same namespace. */
  String encrypt(byte[] plain, String namespace) {
    try {
      return toText(aead.encrypt(plain, contextOf(namespace)));
    } catch (GeneralSecurityException unexpected) {
      throw new IllegalStateException(unexpected);
    }
  }

  /** Returns null for all but the very text that one of the keys has made. */
  byte @Nullable [] decrypt(String text, String namespace) {
    if (!text.startsWith(VERSION)) {
      return null;
    }
    try {
      byte[] encrypted = Base64.getUrlDecoder().decode(text.substring(VERSION.length()));
      return toText(encrypted).equals(text) ? aead.decrypt(encrypted, contextOf(namespace)) : null;
    } catch (IllegalArgumentException | GeneralSecurityException notOurs) {
      return null;
    }
  }

  private static String toText(byte[] encrypted) {
    return VERSION + Base64.getUrlEncoder().withoutPadding().encodeToString(encrypted);
  }

  private static byte[] contextOf(String namespace) {
    return ("ringway session " + VERSION + namespace).getBytes(UTF_8);
  }
}
