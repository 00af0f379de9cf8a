package dev.ringway.spring;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.interceptor.SimpleKey;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Writes a key as text that is the same in every JVM, and differs for keys that differ.
 *
 * <p>A key is a tag for its type, a dot and its content. Each part of a composite begins with its
 * length, so no content can pass for a boundary, as it could in a {@code toString}.
 */
final class Keys {
  private static final int MAX_DEPTH = 16;
  private static final Map<Class<?>, String> SHORT_TAGS =
      Map.of(String.class, "s", Long.class, "l", Integer.class, "i", UUID.class, "u");
  private static final Set<Class<?>> EXACT_IN_TEXT =
      Set.of(
          Boolean.class,
          Character.class,
          Byte.class,
          Short.class,
          BigInteger.class,
          BigDecimal.class,
          URI.class,
          Locale.class,
          Currency.class);

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return fieldsOf(type);
        }
      };

  private Keys() {}

  static String textOf(Object key) {
    return textOf(key, 0);
  }

  @SuppressWarnings("JavaUtilDate") // java.sql.Date has no instant
  private static String textOf(@Nullable Object key, int depth) {
    if (key == null) {
      return "null";
    }
    Class<?> type = key.getClass();
    String tag = SHORT_TAGS.get(type);
    if (tag != null) {
      return tag + "." + key;
    } else if (depth > MAX_DEPTH) {
      throw refusal(type, "it is nested more than %d deep, or holds itself".formatted(MAX_DEPTH));
    } else if (key instanceof Enum<?> constant) {
      return named(constant.getDeclaringClass(), constant.name());
    } else if (EXACT_IN_TEXT.contains(type)
        || (!type.isArray() && type.getPackageName().equals("java.time"))) {
      return named(type, key.toString());
    } else if (key instanceof Double || key instanceof Float) {
      // The decimal form of some numbers differs between Java 17 and 19.
      return named(type, Double.toHexString(((Number) key).doubleValue()));
    } else if (key instanceof Date date) {
      return named(
          type,
          key instanceof java.sql.Timestamp
              ? date.toInstant().toString()
              : Long.toString(date.getTime()));
    } else if (key instanceof Class<?> itself) {
      return named(type, itself.getName());
    }
    return composite(key, depth + 1);
  }

  private static String composite(Object key, int depth) {
    Class<?> type = key.getClass();
    if (type == SimpleKey.class) {
      Object[] arguments = (Object[]) read(FIELDS.get(type).get(0), key);
      return "k." + joined(texts(Arrays.stream(requireNonNull(arguments)), depth));
    } else if (type.isArray()) {
      Stream<?> elements =
          IntStream.range(0, Array.getLength(key)).mapToObj(i -> Array.get(key, i));
      return named(type, joined(texts(elements, depth)));
    } else if (key instanceof Optional<?> optional) {
      return "optional." + joined(texts(optional.stream(), depth));
    } else if (key instanceof List<?> list) {
      return "list." + joined(texts(list.stream(), depth));
    } else if (key instanceof Set<?> set) {
      return "set." + joined(texts(set.stream(), depth).sorted());
    } else if (key instanceof Map<?, ?> map) {
      Stream<?> pairs =
          map.entrySet().stream().map(pair -> Arrays.asList(pair.getKey(), pair.getValue()));
      return "map." + joined(texts(pairs, depth).sorted());
    }
    return named(
        type, joined(texts(FIELDS.get(type).stream().map(field -> read(field, key)), depth)));
  }

  private static @Nullable Object read(Field field, Object key) {
    return ReflectionUtils.getField(field, key);
  }

  private static Stream<String> texts(Stream<?> parts, int depth) {
    return parts.map(part -> textOf(part, depth));
  }

  private static String joined(Stream<String> texts) {
    return texts.map(text -> text.length() + "-" + text).collect(Collectors.joining());
  }

  private static String named(Class<?> type, String content) {
    return "o." + joined(Stream.of(type.getName())) + content;
  }

  private static List<Field> fieldsOf(Class<?> type) {
    if (!overrides(type, "toString") || !overrides(type, "equals", Object.class)) {
      throw refusal(
          type,
          "it lacks an equals or a toString of its own, so it is known only by its identity in this JVM");
    }
    List<Field> fields = new ArrayList<>();
    ReflectionUtils.doWithFields(
        type,
        fields::add,
        field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0);
    if (type.getName().startsWith("java.") || !fields.stream().allMatch(Field::trySetAccessible)) {
      throw refusal(type, "its fields cannot be read");
    }
    fields.sort(Comparator.comparing(Field::getName));
    return List.copyOf(fields);
  }

  private static boolean overrides(Class<?> type, String method, Class<?>... parameters) {
    return ClassUtils.getMethod(type, method, parameters).getDeclaringClass() != Object.class;
  }

  private static IllegalArgumentException refusal(Class<?> type, String cause) {
    return new IllegalArgumentException(
        "%s cannot be in a cache key: %s. Make it a record, or choose the key, as in key = \"#user.id\""
            .formatted(type.getName(), cause));
  }
}
