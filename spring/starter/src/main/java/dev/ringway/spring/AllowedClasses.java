package dev.ringway.spring;

import java.util.List;
import java.util.regex.Pattern;

/** Decides by its name alone, before anything is loaded, whether cached bytes may name a class. */
final class AllowedClasses {
  private static final Pattern JDK_VALUES =
      Pattern.compile(
          """
          java\\.lang\\.(Object|String|Boolean|Character|Number|Byte|Short|Integer|Long|Float|Double|Iterable)
          | java\\.math\\.Big(Decimal|Integer) | java\\.time\\.[A-Z]\\w+ | java\\.sql\\.(Date|Time|Timestamp) | java\\.net\\.URI
          | java\\.util\\.(UUID|Date|Locale|Currency|Optional|Collection|(concurrent\\.)?\\w*(List|Set|Map|Deque|Queue))
          | java\\.util\\.(Arrays|Collections|ImmutableCollections)\\$\\w+
          | boolean|char|byte|short|int|long|float|double | \\[+[ZCBSIJFD]
          """,
          Pattern.COMMENTS);
  private static final Pattern BETWEEN_NAMES = Pattern.compile("[<>,;]+");
  private static final Pattern ARRAY_OF = Pattern.compile("^\\[+L");

  private final List<String> packages;

  AllowedClasses(List<String> packages) {
    this.packages = packages.stream().map(name -> name + ".").toList();
  }

  /**
   * Refuses a type such as {@code java.util.List<com.shop.Book>} unless each class in it is
   * allowed, or is the one that the application has declared in this place.
   */
  void require(String type, Class<?> declared) {
    for (String part : BETWEEN_NAMES.splitAsStream(type).toList()) {
      String name = ARRAY_OF.matcher(part).replaceFirst("");
      if (!name.equals(declared.getName())
          && packages.stream().noneMatch(name::startsWith)
          && !JDK_VALUES.matcher(name).matches()) {
        throw new IllegalArgumentException(
            "the class %s is not allowed; if it is to be cached, add its package to ringway.allowed-packages"
                .formatted(name));
      }
    }
  }
}
