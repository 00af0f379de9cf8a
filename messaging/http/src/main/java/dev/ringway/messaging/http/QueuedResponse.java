package dev.ringway.messaging.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.client.codec.Codec;
import java.util.List;

/**
 * What a request's result URL shows.
 *
 * @param status 200 to 599, but no redirect, and not 202, which says that there is no result yet
 */
@SuppressWarnings("ArrayRecordComponent") // Codecs take arrays.
public record QueuedResponse(int status, String contentType, byte[] body) {
  public static final int MAX_BODY_BYTES = 256 << 10;
  public static final Codec<QueuedResponse> CODEC =
      Codec.of(QueuedResponse::encode, QueuedResponse::decode);

  public QueuedResponse {
    if (status < 200 || status > 599 || status == 202 || status / 100 == 3) {
      throw new IllegalArgumentException(
          "the status is %d; use 200 to 299 but for 202, or 400 to 599".formatted(status));
    }
    if (!contentType.matches("(?=.{3,255}$)[\\w.+-]+/[\\w.+-]+(;[ -~]*[!-~])?")) {
      throw new IllegalArgumentException(
          "the content type is not one line of ASCII; write it like text/plain; charset=utf-8");
    }
    if (body.length > MAX_BODY_BYTES) {
      throw new IllegalArgumentException(
          "the result has %d bytes, and the limit is %d; store it elsewhere, and answer with its URL"
              .formatted(body.length, MAX_BODY_BYTES));
    }
  }

  public static QueuedResponse text(int status, String text) {
    return new QueuedResponse(status, "text/plain; charset=utf-8", text.getBytes(UTF_8));
  }

  /** The codec is one that writes JSON, such as {@code Codecs.json(type)}. */
  public static <T> QueuedResponse json(int status, Codec<T> codec, T value) {
    return new QueuedResponse(status, "application/json", codec.encode(value));
  }

  private byte[] encode() {
    return new Fields(List.of(Integer.toString(status), contentType), body).encode();
  }

  private static QueuedResponse decode(byte[] bytes) {
    Fields fields = Fields.decode(bytes, 2);
    List<String> texts = fields.texts();
    return new QueuedResponse(Integer.parseInt(texts.get(0)), texts.get(1), fields.body());
  }
}
