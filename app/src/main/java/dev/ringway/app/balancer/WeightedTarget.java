package dev.ringway.app.balancer;

import dev.ringway.app.input.FlagParser;
import dev.ringway.app.input.Parse;
import dev.ringway.balance.Member;
import dev.ringway.check.Target;

/** Reads a flag's {@code ADDRESS[:PORT][=WEIGHT]}. */
public final class WeightedTarget extends FlagParser<Member<Target>> {
  public WeightedTarget() {
    super(WeightedTarget::parse);
  }

  private static Member<Target> parse(String text) {
    String[] parts = text.split("=", 2);
    Target target = Target.parse(parts[0]);
    int weight = parts.length == 1 ? 1 : Parse.number(parts[1], 1, Integer.MAX_VALUE);
    return new Member<>(target.toString(), weight, target);
  }
}
