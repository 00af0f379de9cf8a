package dev.ringway.client.codec;

import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** JSON by Jackson 3, which is an optional dependency. */
public final class JsonCodec<V> implements Codec<V> {
  private final ObjectReader reader;
  private final ObjectWriter writer;

  private JsonCodec(ObjectMapper mapper, JavaType type) {
    reader = mapper.readerFor(type);
    writer = mapper.writerFor(type);
  }

  static <V> Codec<V> of(Class<V> type) {
    return of(JsonMapper.shared(), type);
  }

  /** For a generic type, such as {@code new TypeReference<List<User>>() {}}. */
  public static <V> Codec<V> of(TypeReference<V> type) {
    return of(JsonMapper.shared(), type);
  }

  public static <V> Codec<V> of(ObjectMapper mapper, Class<V> type) {
    return new JsonCodec<>(mapper, mapper.constructType(type));
  }

  public static <V> Codec<V> of(ObjectMapper mapper, TypeReference<V> type) {
    return new JsonCodec<>(mapper, mapper.constructType(type));
  }

  @Override
  public byte[] encode(V value) {
    return writer.writeValueAsBytes(value);
  }

  @Override
  public V decode(byte[] bytes) {
    return reader.readValue(bytes);
  }
}
