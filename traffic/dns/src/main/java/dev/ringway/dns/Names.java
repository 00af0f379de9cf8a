package dev.ringway.dns;

import java.util.Locale;
import org.xbill.DNS.Name;
import org.xbill.DNS.TextParseException;

/** Domain names as the settings hold them: in lower case, and without the last dot. */
public final class Names {
  private static final int LONGEST = 253;
  private static final String LABEL = "[a-z0-9_-]{1,63}";

  private Names() {}

  /**
   * Reads a name in any letter case, with or without its last dot.
   *
   * @throws IllegalArgumentException with the cause and the fix
   */
  public static String parse(String text) {
    String name = text.strip().toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
    if (name.length() > LONGEST) {
      throw new IllegalArgumentException(
          "a name has %d characters; use at most %d".formatted(name.length(), LONGEST));
    } else if (name.startsWith("*")) {
      throw new IllegalArgumentException("'%s' is a wildcard; list each name".formatted(text));
    } else if (!name.matches(LABEL + "(\\." + LABEL + ")*") || name.matches("[\\d.]+")) {
      throw new IllegalArgumentException(
          ("'%s' is not a domain name; write it like www.example.com, with up to 63 letters, digits"
                  + " or hyphens between dots, and other alphabets in their xn-- form")
              .formatted(text));
    }
    return name;
  }

  /** Whether the name is the zone's own, or below it. */
  static boolean isWithin(String name, String zone) {
    return name.equals(zone) || name.endsWith("." + zone);
  }

  /** Empty for a name of one label. */
  static String parentOf(String name) {
    int dot = name.indexOf('.');
    return dot < 0 ? "" : name.substring(dot + 1);
  }

  static Name absolute(String name) {
    try {
      return Name.fromString(name, Name.root);
    } catch (TextParseException e) {
      throw new IllegalArgumentException(e.getMessage() + "; shorten it", e);
    }
  }
}
