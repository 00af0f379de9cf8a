package dev.ringway.spring;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.util.ReflectionUtils;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.DeserializationProblemHandler;
import tools.jackson.databind.ser.BeanPropertyWriter;
import tools.jackson.databind.ser.ValueSerializerModifier;

/**
 * Makes an object unreadable once its class has other fields, since a new one would come back
 * unset. Jackson sees to that only for records, so any other object carries a hash of its fields'
 * names.
 */
final class FieldSets {
  private static final String PROPERTY = "#";

  private static final ClassValue<Integer> HASHES =
      new ClassValue<>() {
        @Override
        protected Integer computeValue(Class<?> type) {
          Set<String> names = new TreeSet<>();
          ReflectionUtils.doWithFields(
              type,
              field -> names.add(field.getName()),
              field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0);
          return String.join(",", names).hashCode();
        }
      };

  private FieldSets() {}

  static final class Writing extends ValueSerializerModifier {
    @Override
    public List<BeanPropertyWriter> orderProperties(
        SerializationConfig config, BeanDescription.Supplier bean, List<BeanPropertyWriter> found) {
      if (found.isEmpty() || bean.getType().isRecordType()) {
        return found;
      }
      int hash = HASHES.get(bean.getBeanClass());
      List<BeanPropertyWriter> writers = new ArrayList<>(found);
      writers.set(
          0,
          new BeanPropertyWriter(found.get(0)) {
            @Override
            public void serializeAsProperty(
                Object value, JsonGenerator out, SerializationContext context) throws Exception {
              out.writeNumberProperty(PROPERTY, hash);
              super.serializeAsProperty(value, out, context);
            }
          });
      return writers;
    }
  }

  static final class Checking extends DeserializationProblemHandler {
    @Override
    public boolean handleUnknownProperty(
        DeserializationContext context,
        JsonParser in,
        ValueDeserializer<?> reader,
        Object beanOrClass,
        String name) {
      Class<?> type = beanOrClass instanceof Class<?> named ? named : beanOrClass.getClass();
      if (name.equals(PROPERTY) && in.getIntValue() != HASHES.get(type)) {
        throw new IllegalArgumentException("the fields of " + type.getName() + " have changed");
      }
      return name.equals(PROPERTY);
    }
  }
}
