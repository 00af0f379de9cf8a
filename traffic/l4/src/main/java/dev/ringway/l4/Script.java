package dev.ringway.l4;

import static java.util.stream.Collectors.joining;

import dev.ringway.check.Target;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * One transaction on one table, as text for {@code nft -f}. It has the same result whether or not
 * the table exists. Chains and contents are replaced; counters and flows are kept.
 */
final class Script {
  private static final int ELEMENTS_PER_LINE = 5;

  private final Table table;
  private final StringBuilder declarations = new StringBuilder();
  private final StringBuilder flushes = new StringBuilder();
  private final StringBuilder chains = new StringBuilder();
  private final StringBuilder elements = new StringBuilder();

  Script(Table table) {
    this.table = table;
  }

  static String endpoint(Target target) {
    return target.host() + " . " + target.port();
  }

  void counter(String name) {
    declarations.append("  counter %s {}\n".formatted(name));
  }

  /** Declares a map that packets fill. */
  void flows(String name, String type, Duration timeout, int size) {
    declarations.append(
        "  map %s { %s; flags dynamic, timeout; timeout %ds; size %d; }\n"
            .formatted(name, type, timeout.toSeconds(), size));
  }

  /** Declares a "set" or a "map" with exactly these elements. */
  void contents(String kind, String name, String type, List<String> items) {
    declarations.append("  %s %s { %s; }\n".formatted(kind, name, type));
    flushes.append("flush %s %s %s\n".formatted(kind, table, name));
    if (!items.isEmpty()) {
      elements.append("add element %s %s {\n".formatted(table, name));
      for (int from = 0; from < items.size(); from += ELEMENTS_PER_LINE) {
        List<String> line = items.subList(from, Math.min(items.size(), from + ELEMENTS_PER_LINE));
        elements.append("  ").append(String.join(", ", line)).append(",\n");
      }
      elements.append("}\n");
    }
  }

  /** Declares the map "slots", from 0, 1, 2 and so on to something about a backend. */
  void slots(String valueType, List<Target> backends, Function<Target, String> value) {
    contents(
        "map",
        "slots",
        "typeof numgen inc mod 2 : " + valueType,
        IntStream.range(0, backends.size())
            .mapToObj(slot -> slot + " : " + value.apply(backends.get(slot)))
            .toList());
  }

  /** Each part has any number of lines. */
  void chain(String name, String... parts) {
    String rules =
        String.join("\n", parts).lines().filter(line -> !line.isBlank()).collect(joining("\n"));
    chains.append("  chain %s {\n%s  }\n".formatted(name, rules.indent(4)));
  }

  @Override
  public String toString() {
    return "table %s {\n%s}\nflush table %1$s\n%stable %1$s {\n%s}\n%s"
        .formatted(table, declarations, flushes, chains, elements);
  }
}
