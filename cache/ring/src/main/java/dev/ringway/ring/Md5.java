package dev.ringway.ring;

import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The JDK's MD5, with a digester and a result buffer for each thread so as to allocate nothing. */
final class Md5 {
  private static final ThreadLocal<Md5> OF_THREAD = ThreadLocal.withInitial(Md5::new);

  private final MessageDigest digester;
  private final byte[] result = new byte[16];

  private Md5() {
    try {
      digester = MessageDigest.getInstance("MD5");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("this JVM has no MD5, which ketama placement needs", e);
    }
  }

  /** Returns 16 bytes that stay valid until this thread's next call. */
  static byte[] digest(byte[] bytes, int offset, int length) {
    Md5 md5 = OF_THREAD.get();
    md5.digester.update(bytes, offset, length);
    try {
      md5.digester.digest(md5.result, 0, md5.result.length);
    } catch (DigestException e) {
      throw new AssertionError("an MD5 digest is 16 bytes", e);
    }
    return md5.result;
  }
}
