package dev.ringway.handover.survey;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a server says of itself, by name. */
record Figures(Map<String, String> all) {
  private static final int QUOTED_CHARS = 120;
  private static final Pattern NUMBER = Pattern.compile("-?[0-9]{1,18}");

  /** Takes each line as a name, a separator and a value. */
  static Figures parse(Stream<String> lines, char separator) {
    Map<String, String> all = new HashMap<>();
    lines.forEach(
        line -> {
          int at = line.indexOf(separator);
          if (at > 0) {
            all.put(line.substring(0, at), line.substring(at + 1));
          }
        });
    return new Figures(all);
  }

  /** Makes a server's words fit for a message: short, printable and in quotes. */
  static String quote(Object words) {
    String text = words.toString();
    String start = text.substring(0, Math.min(text.length(), QUOTED_CHARS));
    return "'" + start.replaceAll("[^ -~]", "?") + "'";
  }

  /** Returns the value, or the empty string. */
  String text(String name) {
    return all.getOrDefault(name, "");
  }

  /** Returns the value, or 0 if it is no number. */
  long number(String name) {
    return NUMBER.matcher(text(name)).matches() ? Long.parseLong(text(name)) : 0;
  }

  boolean isOfRouter() {
    return all.containsKey("pool_servers");
  }

  boolean isOfNode() {
    return text("server_name").equals("ringway") && !isOfRouter();
  }
}
