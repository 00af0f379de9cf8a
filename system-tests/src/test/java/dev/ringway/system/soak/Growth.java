package dev.ringway.system.soak;

import dev.ringway.system.soak.Footprint.Resource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One process's footprints, each taken while the ring was calm. It has grown if all of the last
 * third lie above all of the first third, by more than a slack: a leak does, and a swing does not.
 */
final class Growth {
  /** With fewer, the first third has seen too few faults to have loaded the code for them. */
  private static final int SAMPLES_TO_BE_WARM = 9;

  private final String name;
  private final List<Map<Resource, Long>> samples = new ArrayList<>();

  Growth(String name) {
    this.name = name;
  }

  void add(Map<Resource, Long> sample) {
    samples.add(sample);
  }

  List<String> findings() {
    List<String> found = new ArrayList<>();
    for (Resource resource : Resource.values()) {
      long slack = samples.size() < SAMPLES_TO_BE_WARM ? resource.slackWhenCold : resource.slack;
      if (late(resource) > early(resource) + slack) {
        found.add(name + " has grown: " + describe(resource));
      }
    }
    return found;
  }

  @Override
  public String toString() {
    return name
        + ": "
        + String.join(", ", List.of(Resource.values()).stream().map(this::describe).toList());
  }

  private String describe(Resource resource) {
    String label = resource.name().toLowerCase(Locale.ROOT).replace("_kib", " KiB");
    return "%s %d -> %d".formatted(label, early(resource), late(resource));
  }

  private long early(Resource resource) {
    return Collections.max(amounts(resource, samples.subList(0, third())));
  }

  private long late(Resource resource) {
    int size = samples.size();
    return Collections.min(amounts(resource, samples.subList(size - third(), size)));
  }

  private int third() {
    return Math.max(1, samples.size() / 3);
  }

  private static List<Long> amounts(Resource resource, List<Map<Resource, Long>> some) {
    return some.stream().map(sample -> sample.get(resource)).toList();
  }
}
