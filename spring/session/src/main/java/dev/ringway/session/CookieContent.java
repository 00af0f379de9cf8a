package dev.ringway.session;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.session.store.StoredSession;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * What a session cookie holds, under its encryption: {@code issuedAt:8 id:32 session}. Each
 * attribute is deflated by itself, so text that a client chooses is never compressed together with
 * another attribute's secret.
 */
record CookieContent(long issuedAt, String id, StoredSession session) {
  private static final long LONGEST_RENEWAL_MILLIS = 60_000;
  private static final int SESSION_AT = Long.BYTES + SessionIds.LENGTH;

  static @Nullable CookieContent parse(byte[] bytes) {
    StoredSession packed = StoredSession.parse(Arrays.copyOfRange(bytes, SESSION_AT, bytes.length));
    return packed == null
        ? null
        : new CookieContent(
            ByteBuffer.wrap(bytes).getLong(),
            new String(bytes, Long.BYTES, SessionIds.LENGTH, US_ASCII),
            mapAttributes(packed, CookieContent::inflate));
  }

  byte[] toBytes() {
    byte[] packed = mapAttributes(session, CookieContent::deflate).toBytes();
    ByteBuffer out = ByteBuffer.allocate(SESSION_AT + packed.length);
    return out.putLong(issuedAt).put(id.getBytes(US_ASCII)).put(packed).array();
  }

  /** A cookie that was sent anew with every response would undo other requests' changes. */
  boolean isDueForRenewalAt(long now) {
    return now - issuedAt >= renewalMillis();
  }

  /** Its last use may have come as late as its renewal fell due. */
  boolean isExpiredAt(long now) {
    return now - issuedAt >= renewalMillis() + session.timeout().toMillis();
  }

  private long renewalMillis() {
    return Math.min(LONGEST_RENEWAL_MILLIS, session.timeout().toMillis() / 10);
  }

  private static StoredSession mapAttributes(StoredSession session, UnaryOperator<byte[]> how) {
    Map<String, byte[]> attributes = new LinkedHashMap<>(session.attributes());
    attributes.replaceAll((name, value) -> how.apply(value));
    return new StoredSession(session.createdAt(), session.timeoutSeconds(), attributes);
  }

  private static byte[] deflate(byte[] value) {
    var packed = new ByteArrayOutputStream();
    try (var out = new DeflaterOutputStream(packed)) {
      out.write(value);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return packed.toByteArray();
  }

  private static byte[] inflate(byte[] packed) {
    try (var in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
      return in.readNBytes(StoredSession.MAX_BYTES);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }
}
