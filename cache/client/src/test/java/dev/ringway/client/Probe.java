package dev.ringway.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;
import static org.awaitility.Awaitility.await;

import dev.ringway.client.codec.Codecs;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A client in a JVM of its own, without the optional dependencies. It answers a line for each line,
 * and ends with its input.
 */
final class Probe implements AutoCloseable {
  static final int THREADS = 50;

  private static final Pattern OPTIONAL =
      Pattern.compile(
          "jackson|commons-collections|zookeeper|curator|cache.(cluster|node|router|handover)|ringway-(cluster|node|router|handover)");

  private final Process process;
  private final BufferedReader answers;

  private Probe(Process process) {
    this.process = process;
    answers = process.inputReader(UTF_8);
  }

  static Probe start(ServerKind kind, List<String> addresses, String cache, String... jvmOptions)
      throws IOException {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(OPTIONAL.asPredicate().negate())
            .collect(Collectors.joining(File.pathSeparator));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(jvmOptions));
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classPath));
    command.addAll(List.of(Probe.class.getName(), kind.name(), cache));
    command.addAll(addresses);
    return new Probe(
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start());
  }

  String ask(String line) throws IOException {
    process.getOutputStream().write((line + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
    return requireNonNull(answers.readLine(), "the JVM has ended");
  }

  /** Returns once the JVM has ended by itself, which it does only if no thread is left. */
  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    try {
      process.onExit().orTimeout(60, TimeUnit.SECONDS).join();
    } finally {
      process.destroyForcibly();
    }
  }

  public static void main(String[] arguments) throws Exception {
    String[] addresses = Arrays.copyOfRange(arguments, 2, arguments.length);
    ClientBuilder builder =
        RingwayClient.builder().servers(ServerKind.valueOf(arguments[0]), addresses);
    try (RingwayClient client = builder.timeout(ofSeconds(30)).connect()) {
      Cache<String, String> cache =
          client
              .cache(arguments[1], Codecs.text())
              .loadTimeout(ofMinutes(2))
              .lease(ofSeconds(30))
              .build();
      BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        try {
          System.out.println(answer(client, cache, List.of(line.split(" "))));
        } catch (RuntimeException failure) {
          System.out.println(failure.getMessage());
        }
      }
    }
  }

  private static Object answer(
      RingwayClient client, Cache<String, String> cache, List<String> words) throws Exception {
    List<String> keys = words.subList(1, words.size());
    return switch (words.get(0)) {
      case "put" -> {
        cache.putAll(keys.stream().collect(Collectors.toMap(key -> key, key -> key)));
        yield "stored";
      }
      case "count" -> cache.getAllPresent(keys).size();
      case "stampede" -> stampede(client, cache, Integer.parseInt(words.get(1)));
      case "json" -> Codecs.json(String.class);
      case "bloom" -> KeyFilter.bloom(10, 0.1);
      default ->
          RingwayClient.builder().zooKeeper(ServerKind.NODES, "127.0.0.1:1", "pool").connect();
    };
  }

  /** The load lasts until the threads of all processes have begun their calls. */
  private static long stampede(RingwayClient client, Cache<String, String> cache, int processes)
      throws Exception {
    await().atMost(ofMinutes(1)).until(() -> client.health().isWhole());
    Counters callers = client.counters(cache.name(), ofMinutes(10));
    Threads.run(
        THREADS,
        thread -> {
          callers.add("callers", 1);
          cache.get(
              "k",
              key -> {
                await()
                    .atMost(ofMinutes(1))
                    .until(() -> callers.get("callers") == (long) processes * THREADS);
                return "v";
              });
        });
    return cache.stats().loads();
  }
}
