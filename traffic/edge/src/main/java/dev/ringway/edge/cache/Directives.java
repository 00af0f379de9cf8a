package dev.ringway.edge.cache;

import static io.netty.handler.codec.http.HttpHeaderNames.CACHE_CONTROL;

import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.AsciiString;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The directives of {@code Cache-Control}, or of {@code CDN-Cache-Control} (RFC 9213). */
final class Directives {
  static final int ABSENT = -1;
  static final Directives NONE = new Directives(List.of(), false);

  private static final AsciiString TARGETED_FIELD = AsciiString.cached("cdn-cache-control");
  private static final Set<String> IN_SECONDS =
      Set.of("max-age", "s-maxage", "stale-while-revalidate", "stale-if-error");

  // A member of a structured dictionary, RFC 8941.
  private static final String KEY = "[a-z*][a-z0-9_.*-]*+";
  private static final String ITEM =
      "(?:-?\\d{1,15}(?:\\.\\d{1,3})?|\"(?:[^\"\\\\]|\\\\[\"\\\\])*+\"|\\?[01]"
          + "|[A-Za-z*][\\w!#$%&'*+.^`|~:/-]*+|:[A-Za-z0-9+/=]*+:|\\([^()]*+\\))";
  private static final Pattern MEMBER =
      Pattern.compile("(" + KEY + ")(?:=(" + ITEM + "))?(?:; *+" + KEY + "(?:=" + ITEM + ")?)*+");

  /** The argument is empty if there is none. */
  private record Directive(String name, String argument) {}

  private final List<Directive> all;
  private final boolean targeted;

  private Directives(List<Directive> all, boolean targeted) {
    this.all = all;
    this.targeted = targeted;
  }

  static Directives ofCacheControl(HttpHeaders headers) {
    List<Directive> all = new ArrayList<>();
    for (String member : FieldLists.members(headers, CACHE_CONTROL)) {
      // Stopping at a semicolon or space makes "private; max-age=5" as private as it was meant.
      int end = 0;
      while (end < member.length() && "=; \t".indexOf(member.charAt(end)) < 0) {
        end++;
      }
      String argument = member.startsWith("=", end) ? member.substring(end + 1) : "";
      String name = member.substring(0, end).toLowerCase(Locale.ROOT);
      all.add(new Directive(name, FieldLists.unquoted(argument)));
    }
    return new Directives(all, false);
  }

  /** A valid {@code CDN-Cache-Control} takes the place of {@code Cache-Control}. */
  static Directives ofResponse(HttpHeaders headers) {
    List<String> members = FieldLists.members(headers, TARGETED_FIELD);
    List<Directive> all = new ArrayList<>();
    for (String member : members) {
      Matcher parts = MEMBER.matcher(member);
      if (!parts.matches()) {
        return ofCacheControl(headers);
      }
      String name = parts.group(1);
      String value = Objects.requireNonNullElse(parts.group(2), "?1");
      if (IN_SECONDS.contains(name) && FieldLists.number(value, Integer.MAX_VALUE) < 0) {
        return ofCacheControl(headers);
      }
      if (!value.equals("?0")) {
        all.add(new Directive(name, value.equals("?1") ? "" : FieldLists.unquoted(value)));
      }
    }
    return members.isEmpty() ? ofCacheControl(headers) : new Directives(all, true);
  }

  /** Whether these were addressed to shared caches alone, so that {@code Expires} has no say. */
  boolean isTargeted() {
    return targeted;
  }

  boolean has(String name) {
    for (Directive directive : all) {
      if (directive.name.equals(name)) {
        return true;
      }
    }
    return false;
  }

  boolean hasWithoutArgument(String name) {
    return all.contains(new Directive(name, ""));
  }

  /** The smallest if it is given twice, 0 if it is malformed, or {@link #ABSENT}. */
  int seconds(String name) {
    long seconds = ABSENT;
    for (Directive directive : all) {
      if (directive.name.equals(name)) {
        long given = Math.max(0, FieldLists.number(directive.argument, Integer.MAX_VALUE));
        seconds = seconds == ABSENT ? given : Math.min(seconds, given);
      }
    }
    return (int) seconds;
  }

  /** The header fields that {@code private="..."} and {@code no-cache="..."} keep from others. */
  List<String> withheldFields() {
    List<String> names = new ArrayList<>();
    for (Directive directive : all) {
      if (directive.name.equals("private") || directive.name.equals("no-cache")) {
        names.addAll(
            FieldLists.split(directive.argument.toLowerCase(Locale.ROOT), /* hasEscapes= */ true));
      }
    }
    return names;
  }
}
