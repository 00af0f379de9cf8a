package dev.ringway.spring;

import java.lang.reflect.Type;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.type.TypeFactory;

/** Turns values into JSON and back. A value is always read as the type as which it was written. */
final class ValueJson {
  private final AllowedClasses allowed;
  private final JsonMapper mapper;
  private final JavaType undeclared;

  ValueJson(
      List<String> allowedPackages,
      @Nullable ClassLoader loader,
      Consumer<JsonMapper.Builder> customizer) {
    allowed = new AllowedClasses(allowedPackages);
    JsonMapper.Builder builder =
        FieldByField.mapper()
            .typeFactory(TypeFactory.createDefaultInstance().withClassLoader(loader))
            .setDefaultTyping(new ClassNames(allowed));
    customizer.accept(builder);
    mapper = builder.build();
    undeclared = mapper.constructType(Object.class);
  }

  JavaType typeOf(Type declared) {
    return mapper.constructType(
        declared instanceof Class<?> raw ? ClassUtils.resolvePrimitiveIfNecessary(raw) : declared);
  }

  Stored.Value write(Object value, JavaType declared) {
    JavaType type = declared.getRawClass().isInstance(value) ? declared : undeclared;
    try {
      return new Stored.Value(type.toCanonical(), mapper.writerFor(type).writeValueAsBytes(value));
    } catch (JacksonException failure) {
      throw new IllegalArgumentException(
          "%s cannot be cached: %s. Make the field at fault transient, or cache a record of what is needed"
              .formatted(value.getClass().getName(), failure.getOriginalMessage()),
          failure);
    }
  }

  /** Throws if the bytes are no value of the declared type. */
  Object read(Stored.Value stored, JavaType declared) {
    JavaType type = declared;
    if (!stored.type().equals(declared.toCanonical())) {
      allowed.require(stored.type(), declared.getRawClass());
      type = mapper.getTypeFactory().constructFromCanonical(stored.type());
    }
    Object value = mapper.readValue(stored.json(), type);
    if (!declared.getRawClass().isInstance(value) || !mayBe(type, declared)) {
      throw new IllegalArgumentException(
          "it was written as %s and is read as %s; give each type a cache or keys of its own"
              .formatted(stored.type(), declared.toCanonical()));
    }
    return value;
  }

  /** Compares type parameters too, which no check of the value can see. */
  private static boolean mayBe(JavaType written, JavaType declared) {
    JavaType asDeclared = written.findSuperType(declared.getRawClass());
    if (asDeclared == null) {
      return declared.isTypeOrSubTypeOf(written.getRawClass())
          || written.isTypeOrSubTypeOf(declared.getRawClass());
    }
    return IntStream.range(0, declared.containedTypeCount())
        .allMatch(i -> mayBe(asDeclared.containedTypeOrUnknown(i), declared.containedType(i)));
  }
}
