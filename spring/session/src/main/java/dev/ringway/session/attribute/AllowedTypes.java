package dev.ringway.session.attribute;

import java.io.InvalidClassException;
import java.security.CodeSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.springframework.util.ClassUtils;

/** The classes that a stored attribute may hold. No other is initialized or made an instance of. */
final class AllowedTypes {
  private static final Pattern PACKAGE_NAME =
      Pattern.compile("\\p{javaJavaIdentifierPart}+(\\.\\p{javaJavaIdentifierPart}+)*");

  /** Values, collections, and what Spring MVC and Spring Security keep in a session. */
  private static final Pattern STANDARD =
      Pattern.compile(
          """
          java\\.(lang|math|time(\\.chrono|\\.zone)?|util(\\.concurrent(\\.atomic|\\.locks)?)?)\\.[^.]+
          | java\\.sql\\.(Date|Time|Timestamp) | java\\.net\\.(URI|URL|Inet\\w*Address)
          | java\\.io\\.Serializable | java\\.security\\.cert\\.Certificate\\$CertificateRep
          | sun\\.util\\.calendar\\.ZoneInfo | jakarta\\.servlet\\.http\\.Cookie
          | org\\.springframework\\.(security|validation|data\\.domain)\\..+
          | org\\.springframework\\.(util|http)\\.[^.]+
          | org\\.springframework\\.web\\.servlet\\.FlashMap
          | org\\.springframework\\.context\\.support\\.DefaultMessageSourceResolvable
          | org\\.hibernate\\.collection\\.spi\\.[^.]+
          """,
          Pattern.COMMENTS);

  private final List<String> prefixes;
  private final ClassLoader loader;

  /** Only allowed classes get in, which bounds it. */
  private final Map<String, Class<?>> known = new ConcurrentHashMap<>();

  AllowedTypes(List<String> packages, ClassLoader loader) {
    for (String name : packages) {
      if (!PACKAGE_NAME.matcher(name).matches()) {
        throw new IllegalArgumentException(
            "'%s' is no package's name; write one such as com.shop, which covers those under it"
                .formatted(name));
      }
    }
    prefixes = packages.stream().map(name -> name + ".").toList();
    this.loader = loader;
  }

  Class<?> load(String name) throws ClassNotFoundException, InvalidClassException {
    Class<?> type = known.get(name);
    if (type == null) {
      Class<?> primitive = ClassUtils.resolvePrimitiveClassName(name);
      type = primitive != null ? primitive : Class.forName(name, /* initialize= */ false, loader);
      require(type);
    }
    return type;
  }

  void require(Class<?> type) throws InvalidClassException {
    if (!known.containsKey(type.getName())) {
      if (!allows(type)) {
        throw new InvalidClassException(
            "the class %s is not allowed; add its package to allowed-packages, or make the field that holds it transient"
                .formatted(type.getTypeName()));
      }
      known.put(type.getName(), type);
    }
  }

  boolean allows(Class<?> type) {
    if (type.isArray()) {
      return allows(type.getComponentType());
    }
    return type.isPrimitive()
        || type.isEnum()
        || isApplications(type)
        || STANDARD.matcher(type.getName()).matches();
  }

  boolean isApplications(Class<?> type) {
    if (prefixes.stream().anyMatch(type.getName()::startsWith)) {
      return true;
    }
    CodeSource source = type.getProtectionDomain().getCodeSource();
    return source != null && String.valueOf(source.getLocation()).contains("/WEB-INF/classes");
  }
}
