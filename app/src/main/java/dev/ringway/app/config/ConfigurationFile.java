package dev.ringway.app.config;

import dev.ringway.app.input.Origin;
import dev.ringway.app.input.Value;
import dev.ringway.app.input.YamlFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Reads a ringway.yaml or a nutcracker.yml, whatever the file is called. */
public final class ConfigurationFile {
  private ConfigurationFile() {}

  /** Reads the file for a process with so many threads. It opens no socket and resolves no name. */
  public static Configuration read(Path file, int threads, Scope scope) {
    Value top = YamlFile.read(file);
    Configuration configuration = new Configuration(threads, new Origin(file.toString()));
    if (isTwemproxy(top.named())) {
      configuration.setTwemproxy();
      new TwemproxyFormat(configuration).read(top);
    } else {
      new RingwayFormat(configuration, file, scope).read(top);
    }
    return configuration;
  }

  /** Reads only the pools, which the file must have. */
  public static Configuration readPools(Path file, int threads, Scope scope) {
    Configuration configuration = read(file, threads, scope);
    if (configuration.routes().isEmpty()) {
      throw new Origin(file.toString())
          .problem("the file has no pools; add one, or run its nodes with 'ringway up --config'");
    }
    configuration.removeNodes();
    return configuration;
  }

  /** Reads only the edge, which the file must have. */
  public static Configuration readEdge(Path file, int threads) {
    Configuration configuration = read(file, threads, Scope.EDGE);
    if (configuration.edge() == null) {
      throw new Origin(file.toString()).problem("the file has no section 'edge'; add one");
    }
    return configuration;
  }

  public static boolean isTwemproxy(Path file) {
    return isTwemproxy(YamlFile.read(file).named());
  }

  /**
   * twemproxy has its pools at the top, and one of them may be called "pools" or "nodes". The test
   * is loose otherwise, so that a file with a mistake gets the messages of the format it meant.
   */
  private static boolean isTwemproxy(List<Value> top) {
    List<Value> likeOurs =
        top.stream()
            .filter(entry -> RingwayFormat.TOP_KEYS.contains(entry.key().toLowerCase(Locale.ROOT)))
            .toList();
    return likeOurs.isEmpty()
        ? top.stream().anyMatch(entry -> entry.has("listen") || entry.has("servers"))
        : likeOurs.stream().allMatch(entry -> entry.has("listen") && entry.has("servers"));
  }
}
