package dev.ringway.protocol;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a server says of itself, by name. {@link Statistics} is the server's side of it. */
public record Figures(Map<String, String> all) {
  private static final String STAT = "STAT ";
  private static final Pattern NUMBER = Pattern.compile("-?[0-9]{1,18}");

  /** Reads the lines of a reply to INFO or {@code stats}, and passes over those with no figure. */
  public static Figures ofLines(Stream<String> lines) {
    Map<String, String> all = new HashMap<>();
    lines.forEach(
        line -> {
          if (line.startsWith(STAT)) {
            put(line.substring(STAT.length()), ' ', all);
          } else {
            put(line, ':', all);
          }
        });
    return new Figures(all);
  }

  /** Reads one line of CLIENT LIST. */
  public static Figures ofClient(String line) {
    Map<String, String> all = new HashMap<>();
    Stream.of(line.split(" ")).forEach(field -> put(field, '=', all));
    return new Figures(all);
  }

  private static void put(String field, char separator, Map<String, String> all) {
    int at = field.indexOf(separator);
    if (at > 0) {
      all.put(field.substring(0, at), field.substring(at + 1));
    }
  }

  /** Returns the value, or the empty string. */
  public String text(String name) {
    return all.getOrDefault(name, "");
  }

  /** Returns the value up to its first white space. */
  public String word(String name) {
    return text(name).split("\\s", 2)[0];
  }

  /** Returns the value, or 0 if it is no number. */
  public long number(String name) {
    return NUMBER.matcher(text(name)).matches() ? Long.parseLong(text(name)) : 0;
  }

  public boolean isOfRingway() {
    return text("server_name").equals("ringway");
  }

  public boolean isOfRouter() {
    return all.containsKey("pool_servers");
  }

  public boolean isOfNode() {
    return isOfRingway() && !isOfRouter();
  }
}
