package dev.ringway.edge.cache;

import dev.ringway.store.Store;
import java.util.regex.Pattern;

/**
 * An order to forget responses. It holds under both schemes.
 *
 * @param value a tag; or an authority with a target; or a target alone, which is meant for all
 *     hosts
 */
public record Purge(Kind kind, String value) {
  /** How the value picks responses. */
  public enum Kind {
    URL,
    PREFIX,
    TAG
  }

  static final Pattern BETWEEN_TAGS = Pattern.compile("[\\s,]+");
  static final Purge EVERYTHING = new Purge(Kind.PREFIX, "/");

  public Purge {
    if (value.length() >= Store.MAX_KEY_BYTES) {
      throw new IllegalArgumentException(
          "what is to be purged has %d characters; use fewer than %d, as no longer URL is cached"
              .formatted(value.length(), Store.MAX_KEY_BYTES));
    }
    boolean visible = !value.isEmpty() && value.chars().allMatch(each -> each > ' ' && each < 0x7f);
    if (kind == Kind.TAG && (!visible || value.contains(","))) {
      throw new IllegalArgumentException(
          "'%s' is not a tag; use visible ASCII characters, without spaces or commas"
              .formatted(value));
    }
    if (kind != Kind.TAG && (!visible || !value.contains("/"))) {
      throw notAUrl(value);
    }
  }

  /** Every variant of one URL. The query is part of it. */
  public static Purge url(String url) {
    return new Purge(Kind.URL, normalized(url));
  }

  /** Every URL that starts with this one. */
  public static Purge prefix(String prefix) {
    return new Purge(Kind.PREFIX, normalized(prefix));
  }

  /** Every response that named this tag in {@code Cache-Tag} or {@code Surrogate-Key}. */
  public static Purge tag(String tag) {
    return new Purge(Kind.TAG, tag.strip());
  }

  private static String normalized(String text) {
    Url url = Url.parse(text.strip());
    if (url == null) {
      throw notAUrl(text);
    }
    return url.authority() + url.target();
  }

  private static IllegalArgumentException notAUrl(String text) {
    return new IllegalArgumentException(
        "'%s' is not a URL; use http://host/path, or /path for all hosts".formatted(text));
  }
}
