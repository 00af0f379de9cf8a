package dev.ringway.edge.cache;

import io.netty.handler.codec.http.HttpHeaders;
import java.util.ArrayList;
import java.util.List;

/** Reads header fields whose values are lists. */
final class FieldLists {
  private FieldLists() {}

  /** The members on all lines of the field, trimmed, without the empty ones. */
  static List<String> members(HttpHeaders headers, CharSequence name) {
    if (!headers.contains(name)) {
      return List.of();
    }
    List<String> members = new ArrayList<>();
    for (String line : headers.getAll(name)) {
      members.addAll(split(line, /* hasEscapes= */ true));
    }
    return members;
  }

  /** A comma inside a quoted string does not count. */
  static List<String> split(String line, boolean hasEscapes) {
    List<String> members = new ArrayList<>();
    boolean quoted = false;
    boolean escaped = false;
    int start = 0;
    for (int at = 0; at < line.length(); at++) {
      char next = line.charAt(at);
      if (escaped) {
        escaped = false;
      } else if (next == '"') {
        quoted = !quoted;
      } else if (quoted) {
        escaped = hasEscapes && next == '\\';
      } else if (next == ',') {
        members.add(line.substring(start, at).trim());
        start = at + 1;
      }
    }
    members.add(line.substring(start).trim());
    members.removeIf(String::isEmpty);
    return members;
  }

  static String unquoted(String text) {
    boolean quoted = text.length() >= 2 && text.startsWith("\"") && text.endsWith("\"");
    return quoted ? text.substring(1, text.length() - 1) : text;
  }

  /** The number that a run of digits spells, but at most the cap; -1 for any other text. */
  static long number(String text, long cap) {
    long number = text.isEmpty() ? -1 : 0;
    for (int at = 0; at < text.length(); at++) {
      int digit = text.charAt(at) - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      number = number > (cap - digit) / 10 ? cap : number * 10 + digit;
    }
    return number;
  }
}
