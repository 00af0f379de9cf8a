package dev.ringway.messaging.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.client.codec.Codec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A POST that an edge has queued. All of it comes from the client, unchecked.
 *
 * @param authority the host, and perhaps the port, that was asked
 * @param target path and query, as they were sent
 * @param client the address behind all trusted proxies
 * @param headers those that the route passes on, by their names in lower case
 */
@SuppressWarnings("ArrayRecordComponent") // Codecs take arrays.
public record QueuedRequest(
    String authority, String target, String client, Map<String, String> headers, byte[] body) {
  public static final Codec<QueuedRequest> CODEC =
      Codec.of(QueuedRequest::encode, QueuedRequest::decode);

  private static final int FIRST_HEADER = 3;

  public QueuedRequest {
    headers = Map.copyOf(headers);
  }

  public @Nullable String header(String name) {
    return headers.get(name.toLowerCase(Locale.ROOT));
  }

  /** Returns the body, read as UTF-8. */
  public String text() {
    return new String(body, UTF_8);
  }

  /** Leaves out the query, the headers and the body, which may hold secrets. */
  @Override
  public String toString() {
    return "POST %s%s (%d bytes)".formatted(authority, target.split("\\?", 2)[0], body.length);
  }

  private byte[] encode() {
    List<String> texts = new ArrayList<>(List.of(authority, target, client));
    headers.forEach((name, value) -> texts.addAll(List.of(name, value)));
    return new Fields(texts, body).encode();
  }

  private static QueuedRequest decode(byte[] bytes) {
    Fields fields = Fields.decode(bytes, FIRST_HEADER);
    List<String> texts = fields.texts();
    Map<String, String> headers = new HashMap<>();
    for (int i = FIRST_HEADER; i + 1 < texts.size(); i += 2) {
      headers.put(texts.get(i), texts.get(i + 1));
    }
    return new QueuedRequest(texts.get(0), texts.get(1), texts.get(2), headers, fields.body());
  }
}
