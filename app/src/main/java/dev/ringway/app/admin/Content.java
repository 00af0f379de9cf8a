package dev.ringway.app.admin;

import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;

/** An answer that is sent as it is. Any other object is sent as JSON. */
@SuppressWarnings("ArrayRecordComponent") // it is only written, never compared
public record Content(int status, String type, byte[] body, Map<String, String> headers) {
  public Content(String type, byte[] body, Map<String, String> headers) {
    this(HTTP_OK, type, body, headers);
  }

  static Content json(int status, String text) {
    return new Content(status, "application/json", text.getBytes(UTF_8), Map.of());
  }
}
