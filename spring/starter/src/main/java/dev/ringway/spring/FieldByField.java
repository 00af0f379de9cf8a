package dev.ringway.spring;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import java.util.LinkedHashSet;
import java.util.Set;
import org.springframework.objenesis.SpringObjenesis;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.ValueInstantiators;
import tools.jackson.databind.introspect.NopAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.ValueSerializerModifier;

/**
 * Makes Jackson copy objects as they are. An application's JSON annotations shape its API, where
 * they hide and reformat things; a cached value must come back whole.
 */
final class FieldByField extends SimpleModule {
  private static final SpringObjenesis BLANKS = new SpringObjenesis();

  private FieldByField() {
    addAbstractTypeMapping(Set.class, LinkedHashSet.class);
    setSerializerModifier(new OnlyTextAsUntypedKeys());
    addDeserializer(
        Class.class,
        new ValueDeserializer<Class<?>>() {
          @Override
          public Class<?> deserialize(JsonParser parser, DeserializationContext context) {
            throw noClasses();
          }
        });
    addKeyDeserializer(
        Class.class,
        new KeyDeserializer() {
          @Override
          public Object deserializeKey(String key, DeserializationContext context) {
            throw noClasses();
          }
        });
  }

  static JsonMapper.Builder mapper() {
    return JsonMapper.builder()
        .annotationIntrospector(NopAnnotationIntrospector.instance)
        .changeDefaultVisibility(
            visible ->
                visible
                    .with(JsonAutoDetect.Visibility.NONE)
                    .withFieldVisibility(JsonAutoDetect.Visibility.ANY))
        .enable(MapperFeature.ALLOW_FINAL_FIELDS_AS_MUTATORS)
        .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
        .enable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
        .enable(DateTimeFeature.WRITE_DATES_WITH_ZONE_ID)
        .disable(DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
        .disable(EnumFeature.WRITE_ENUMS_USING_TO_STRING, EnumFeature.READ_ENUMS_USING_TO_STRING)
        .addHandler(new FieldSets.Checking())
        .addModule(new FieldByField());
  }

  private static IllegalArgumentException noClasses() {
    return new IllegalArgumentException("a cached value cannot hold a Class; hold its name");
  }

  @Override
  public void setupModule(SetupContext context) {
    super.setupModule(context);
    context.addSerializerModifier(new FieldSets.Writing());
    context.addValueInstantiators(new BlankInstances());
  }

  /** Lets a class that has no empty constructor be filled in all the same. */
  private static final class BlankInstances extends ValueInstantiators.Base {
    @Override
    public ValueInstantiator modifyValueInstantiator(
        DeserializationConfig config, BeanDescription.Supplier bean, ValueInstantiator found) {
      JavaType type = bean.getType();
      if (found.canCreateUsingDefault()
          || type.isRecordType()
          || type.isAbstract()
          || type.isContainerType()
          || type.isEnumType()
          || type.getRawClass().getName().startsWith("java.")) {
        return found;
      }
      return new ValueInstantiator.Base(type) {
        @Override
        public boolean canCreateUsingDefault() {
          return true;
        }

        @Override
        public Object createUsingDefault(DeserializationContext context) {
          return BLANKS.newInstance(type.getRawClass());
        }
      };
    }
  }

  /** A map's key of no declared type would come back as a string, whatever it was. */
  private static final class OnlyTextAsUntypedKeys extends ValueSerializerModifier {
    @Override
    public ValueSerializer<?> modifyKeySerializer(
        SerializationConfig config,
        JavaType type,
        BeanDescription.Supplier bean,
        ValueSerializer<?> found) {
      if (!type.isJavaLangObject()) {
        return found;
      }
      return new ValueSerializer<Object>() {
        @Override
        public void serialize(Object key, JsonGenerator out, SerializationContext context) {
          if (!(key instanceof String text)) {
            throw new IllegalArgumentException(
                "a map has keys of %s but does not declare so; declare it, as in Map<Long, Book>"
                    .formatted(key.getClass().getName()));
          }
          out.writeName(text);
        }
      };
    }
  }
}
