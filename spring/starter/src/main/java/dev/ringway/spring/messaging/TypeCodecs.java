package dev.ringway.spring.messaging;

import dev.ringway.client.codec.Codec;
import dev.ringway.client.codec.Codecs;
import dev.ringway.client.codec.JsonCodec;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Objects;
import org.springframework.core.ResolvableType;
import org.springframework.util.ReflectionUtils;
import tools.jackson.core.type.TypeReference;

/** Chooses the codec that a sender would for the type of a parameter or a result. */
final class TypeCodecs {
  private TypeCodecs() {}

  @SuppressWarnings("unchecked") // each is for the type of the method's own signature
  static Codec<Object> of(ResolvableType type) {
    Class<?> raw = type.toClass();
    Field constant = ReflectionUtils.findField(raw, "CODEC", Codec.class);
    Object codec;
    if (raw == String.class) {
      codec = Codecs.text();
    } else if (raw == byte[].class) {
      codec = Codecs.bytes();
    } else if (constant != null && isPublicConstant(constant)) {
      ReflectionUtils.makeAccessible(constant);
      codec = ReflectionUtils.getField(constant, null);
    } else {
      codec = JsonCodec.of(referenceTo(type));
    }
    return (Codec<Object>) Objects.requireNonNull(codec);
  }

  private static boolean isPublicConstant(Field field) {
    return Modifier.isPublic(field.getModifiers()) && Modifier.isStatic(field.getModifiers());
  }

  private static TypeReference<Object> referenceTo(ResolvableType type) {
    Type resolved = resolve(type).getType();
    return new TypeReference<>() {
      @Override
      public Type getType() {
        return resolved;
      }
    };
  }

  /** Puts classes in the place of a generic superclass's type variables. */
  private static ResolvableType resolve(ResolvableType type) {
    if (!type.hasGenerics() || type.getType() instanceof Class) {
      return ResolvableType.forClass(type.toClass());
    }
    ResolvableType[] arguments =
        Arrays.stream(type.getGenerics()).map(TypeCodecs::resolve).toArray(ResolvableType[]::new);
    return ResolvableType.forClassWithGenerics(type.toClass(), arguments);
  }
}
