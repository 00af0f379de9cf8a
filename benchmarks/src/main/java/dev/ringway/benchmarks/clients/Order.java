package dev.ringway.benchmarks.clients;

import dev.ringway.benchmarks.load.Shape;
import java.time.Duration;
import java.util.Arrays;

/**
 * What the suite asks of a {@link ClientProcess}, as one line.
 *
 * @param shape its connections are the calling threads, and a depth above 1 means begun calls
 */
public record Order(Shape shape, int readPercent, Duration duration) {
  public String line() {
    return "%d %d %d %d %d\n"
        .formatted(
            shape.connections(),
            shape.depth(),
            shape.keysPerRead(),
            readPercent,
            duration.toMillis());
  }

  static Order parse(String line) {
    int[] numbers = Arrays.stream(line.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
    return new Order(
        new Shape(numbers[0], numbers[1], numbers[2]), numbers[3], Duration.ofMillis(numbers[4]));
  }
}
