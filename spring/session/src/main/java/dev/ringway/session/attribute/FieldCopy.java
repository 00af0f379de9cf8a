package dev.ringway.session.attribute;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InvalidClassException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.objenesis.SpringObjenesis;

/**
 * Stands in a stream for an object that is not wholly {@code Serializable}: its class, and each
 * field that is not transient by name. A field that the class has lost since is skipped, and one
 * that it has gained stays unset. Stored sessions name this class, so it must keep its name and
 * package.
 */
final class FieldCopy implements Serializable {
  private static final long serialVersionUID = 1;
  private static final SpringObjenesis BLANKS = new SpringObjenesis();
  private static final ClassValue<Map<String, Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> type) {
          return fieldsOf(type);
        }
      };

  private static final Set<String> SERIALIZATION_METHODS =
      Set.of("writeObject", "readObject", "readResolve", "writeExternal");

  private static final ClassValue<Boolean> IS_NEEDED =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return !Serializable.class.isAssignableFrom(type) || dropsInheritedFields(type);
        }
      };

  /** While it is read, the blank instance; or null, for one that only a constructor can make. */
  private transient @Nullable Object object;

  FieldCopy(Object object) {
    this.object = object;
  }

  /** Whether Java's own serialization would refuse the class, or lose a part of it. */
  static boolean isNeededFor(Class<?> type) {
    return IS_NEEDED.get(type);
  }

  /**
   * Java leaves out the fields of a superclass that is not {@code Serializable}, and says nothing.
   * A class with serialization methods is taken to see to that, as are the JDK's superclasses.
   */
  private static boolean dropsInheritedFields(Class<?> type) {
    Class<?> parent = type.getSuperclass();
    if (parent == null
        || parent.getClassLoader() == null
        || Stream.of(type.getDeclaredMethods())
            .anyMatch(method -> SERIALIZATION_METHODS.contains(method.getName()))) {
      return false;
    }
    return isNeededFor(parent);
  }

  static boolean canCopy(Class<?> type, AllowedTypes allowed) {
    return type == Optional.class
        || type == Object.class
        || (!type.isHidden() && allowed.isApplications(type));
  }

  private static Map<String, Field> fieldsOf(Class<?> type) {
    Map<String, Field> fields = new TreeMap<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
          field.setAccessible(true);
          String name = field.getName();
          fields.put(fields.containsKey(name) ? owner.getName() + "." + name : name, field);
        }
      }
    }
    return fields;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    Class<?> type = requireNonNull(object).getClass();
    out.writeObject(type);
    if (object instanceof Optional<?> optional) {
      out.writeObject(optional.orElse(null));
      return;
    }
    Map<String, Field> fields = FIELDS.get(type);
    out.writeInt(fields.size());
    try {
      for (var field : fields.entrySet()) {
        out.writeObject(field.getKey());
        out.writeObject(field.getValue().get(object));
      }
    } catch (IllegalAccessException refused) {
      throw new IOException(refused.toString(), refused);
    }
  }

  @SuppressWarnings("BanSerializableRead") // the stream is held to the allowed types
  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    Class<?> type = (Class<?>) in.readObject();
    if (!(in instanceof ObjectStreams.In guarded) || !canCopy(type, guarded.allowed)) {
      throw new InvalidClassException(type.getName(), "it is no class of the application");
    }
    if (type == Optional.class) {
      object = Optional.ofNullable(in.readObject());
      return;
    }
    object = type.isRecord() ? null : BLANKS.newInstance(type);
    Map<String, @Nullable Object> values = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      values.put((String) in.readObject(), resolved(in.readObject()));
    }
    try {
      if (object == null) {
        object = construct(type, values);
      } else {
        fill(object, values);
      }
    } catch (ReflectiveOperationException refused) {
      throw new InvalidObjectException(type.getName() + " cannot be made: " + refused);
    }
  }

  /** A reference back to an object that is still being read arrives as its stand-in. */
  private static @Nullable Object resolved(@Nullable Object value) throws InvalidObjectException {
    return value instanceof FieldCopy unfinished ? unfinished.readResolve() : value;
  }

  private static void fill(Object blank, Map<String, @Nullable Object> values)
      throws IllegalAccessException {
    for (var field : FIELDS.get(blank.getClass()).entrySet()) {
      if (values.containsKey(field.getKey())) {
        field.getValue().set(blank, values.get(field.getKey()));
      }
    }
  }

  private static Object construct(Class<?> type, Map<String, @Nullable Object> values)
      throws ReflectiveOperationException {
    List<RecordComponent> components = List.of(type.getRecordComponents());
    Constructor<?> canonical =
        type.getDeclaredConstructor(
            components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
    canonical.setAccessible(true);
    return canonical.newInstance(
        components.stream()
            .map(component -> values.getOrDefault(component.getName(), unset(component.getType())))
            .toArray());
  }

  private static @Nullable Object unset(Class<?> type) {
    return Array.get(Array.newInstance(type, 1), 0);
  }

  private Object readResolve() throws InvalidObjectException {
    if (object == null) {
      throw new InvalidObjectException("a record in it refers back to itself; make that a class");
    }
    return object;
  }
}
