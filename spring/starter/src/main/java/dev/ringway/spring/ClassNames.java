package dev.ringway.spring;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Collection;
import tools.jackson.databind.DatabindContext;
import tools.jackson.databind.DefaultTyping;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.jsontype.BasicPolymorphicTypeValidator;
import tools.jackson.databind.jsontype.NamedType;
import tools.jackson.databind.jsontype.PolymorphicTypeValidator;
import tools.jackson.databind.jsontype.TypeIdResolver;
import tools.jackson.databind.jsontype.impl.ClassNameIdResolver;
import tools.jackson.databind.jsontype.impl.DefaultTypeResolverBuilder;

/** Writes a value's class wherever the declared type leaves it open, and checks it on reading. */
final class ClassNames extends DefaultTypeResolverBuilder {
  /** Jackson loads the parameters of a generic type before it asks a validator, so we ask first. */
  private static final PolymorphicTypeValidator ALREADY_CHECKED =
      BasicPolymorphicTypeValidator.builder().allowIfSubType((context, type) -> true).build();

  private final AllowedClasses allowed;

  ClassNames(AllowedClasses allowed) {
    super(ALREADY_CHECKED, DefaultTyping.NON_FINAL, JsonTypeInfo.As.PROPERTY);
    this.allowed = allowed;
  }

  @Override
  public boolean useForType(JavaType type) {
    String home = type.getRawClass().getPackageName();
    boolean isKnown =
        type.isContainerType()
            || type.hasRawClass(Iterable.class)
            || type.isReferenceType()
            || type.isEnumType()
            || home.equals("java.math")
            || home.equals("java.time");
    return !isKnown && super.useForType(type);
  }

  @Override
  public ClassNames withDefaultImpl(Class<?> unused) {
    return this;
  }

  @Override
  protected TypeIdResolver idResolver(
      DatabindContext unused,
      JavaType declared,
      PolymorphicTypeValidator validator,
      Collection<NamedType> subtypes,
      boolean forWriting,
      boolean forReading) {
    return new ClassNameIdResolver(declared, subtypes, validator) {
      @Override
      public JavaType typeFromId(DatabindContext context, String id) {
        allowed.require(id, declared.getRawClass());
        return super.typeFromId(context, id);
      }
    };
  }
}
