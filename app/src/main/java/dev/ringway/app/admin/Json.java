package dev.ringway.app.admin;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The admin API's encoding. Reading throws {@link IllegalArgumentException}. */
public final class Json {
  /** The answer to any request that failed. */
  public record Failure(@Nullable String error) {}

  /** The answer to {@code GET /pools}. */
  public record PoolNames(List<String> pools) {}

  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .build();

  private Json() {}

  public static String write(Object value) {
    return MAPPER.writeValueAsString(value) + "\n";
  }

  /** Adds a field to an answer, and keeps those that a later release has added. */
  public static String withField(String answer, String name, @Nullable Object value) {
    return write(readAnswer(answer, ObjectNode.class).putPOJO(name, value));
  }

  /** Passes over fields that a later release has added. */
  public static <T> T readAnswer(String text, Class<T> type) {
    try {
      return Order.required(MAPPER.readValue(text, type), "answer");
    } catch (JacksonException e) {
      throw new IllegalArgumentException("the answer is not the admin API's", e);
    }
  }

  /** Refuses an unknown field: a misspelled "plan" must not begin a change. */
  static <T> T readOrder(byte[] body, Class<T> type) {
    try {
      T order =
          MAPPER
              .readerFor(type)
              .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
              .readValue(body);
      return Order.required(order, "the JSON object");
    } catch (UnrecognizedPropertyException e) {
      throw new IllegalArgumentException(
          "the field '%s' is unknown; use %s"
              .formatted(e.getPropertyName(), e.getKnownPropertyIds()),
          e);
    } catch (JacksonException e) {
      throw new IllegalArgumentException(
          e.getPath().isEmpty()
              ? "the body is not a JSON object; send one like {\"server\": \"host:port\"}"
              : "'%s' has a value of the wrong type; correct it"
                  .formatted(e.getPath().get(0).getPropertyName()),
          e);
    }
  }
}
