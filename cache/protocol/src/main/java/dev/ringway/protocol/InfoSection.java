package dev.ringway.protocol;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The parts of INFO. Agents read a field only under the heading that Redis gives it. */
enum InfoSection {
  SERVER(
      "redis_version redis_mode server_name process_id run_id uptime_in_seconds io_threads pool_servers restart_grace_ms restored_from stopping"),
  CLIENTS("connected_clients maxclients"),
  MEMORY("used_memory maxmemory maxmemory_policy max_value_bytes pinned_bytes pinned_limit_bytes"),
  PERSISTENCE("loading"),
  /** It has every field that no other section names. */
  STATS(""),
  REPLICATION("role connected_slaves"),
  CLUSTER("cluster_enabled"),
  KEYSPACE("");

  private final String fields;

  InfoSection(String fields) {
    this.fields = fields;
  }

  /** The text of the sections that the request names. */
  static String format(
      RespRequest request, Map<String, Object> figures, Map<String, Object> databases) {
    return Arrays.stream(values())
        .filter(section -> section.isNamedIn(request))
        .map(section -> section.text(section == KEYSPACE ? databases : figures))
        .collect(joining("\r\n"));
  }

  private boolean isNamedIn(RespRequest request) {
    return request.arguments() == 1
        || IntStream.range(1, request.arguments())
            .anyMatch(
                at ->
                    Stream.of(name(), "DEFAULT", "ALL", "EVERYTHING")
                        .anyMatch(word -> request.is(at, word)));
  }

  private String text(Map<String, Object> figures) {
    String heading = name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    return figures.entrySet().stream()
        .filter(figure -> this == KEYSPACE || this == of(figure.getKey()))
        .map(figure -> figure.getKey() + ":" + figure.getValue() + "\r\n")
        .collect(joining("", "# " + heading + "\r\n", ""));
  }

  private static InfoSection of(String field) {
    return Arrays.stream(values())
        .filter(section -> Set.of(section.fields.split(" ", -1)).contains(field))
        .findFirst()
        .orElse(STATS);
  }
}
