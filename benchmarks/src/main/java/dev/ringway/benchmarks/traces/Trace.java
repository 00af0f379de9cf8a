package dev.ringway.benchmarks.traces;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import org.tukaani.xz.XZInputStream;

/** A recorded run of requests, with the keys numbered from 0 in the order of first use. */
public final class Trace {
  private final String name;
  private final int[] requests;
  private final int distinctKeys;

  private Trace(String name, int[] requests, int distinctKeys) {
    this.name = name;
    this.requests = requests;
    this.distinctKeys = distinctKeys;
  }

  /** Reads a file with one key a line, which is compressed if its name ends in {@code .xz}. */
  public static Trace read(Path path) throws IOException {
    String fileName = path.getFileName().toString();
    Map<String, Integer> numbers = new HashMap<>();
    try (InputStream file = new BufferedInputStream(Files.newInputStream(path));
        InputStream text = fileName.endsWith(".xz") ? new XZInputStream(file) : file;
        BufferedReader reader = new BufferedReader(new InputStreamReader(text, UTF_8))) {
      int[] requests =
          reader
              .lines()
              .map(line -> line.replace("\uFEFF", "").strip())
              .filter(key -> !key.isEmpty())
              .mapToInt(key -> numbers.computeIfAbsent(key, unused -> numbers.size()))
              .toArray();
      if (requests.length == 0) {
        throw new IOException(path + " has no keys; a trace has one key on each line");
      }
      return new Trace(fileName.replaceFirst("(\\.txt)?(\\.xz)?$", ""), requests, numbers.size());
    }
  }

  public String name() {
    return name;
  }

  public int distinctKeys() {
    return distinctKeys;
  }

  /**
   * Replays the trace and returns the share of requests that missed.
   *
   * @param cache says whether it has the key, and takes the key in if not
   */
  public double missRatio(IntPredicate cache) {
    return (double) Arrays.stream(requests).filter(cache.negate()).count() / requests.length;
  }
}
