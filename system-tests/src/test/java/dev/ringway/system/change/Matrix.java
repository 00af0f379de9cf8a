package dev.ringway.system.change;

import static org.junit.jupiter.api.extension.ConditionEvaluationResult.disabled;
import static org.junit.jupiter.api.extension.ConditionEvaluationResult.enabled;
import static org.junit.platform.commons.support.AnnotationSupport.findAnnotation;

import java.util.List;
import org.junit.jupiter.api.extension.ExecutionCondition;

/**
 * Keeps the usual run short: a slow fault strikes one kind of server, or none. With {@code
 * -Dringway.fullMatrix}, every fault strikes every kind.
 */
final class Matrix {
  private static final boolean IS_FULL = Boolean.getBoolean("ringway.fullMatrix");

  private Matrix() {}

  static <T> List<T> choose(T[] all, List<T> usual) {
    return IS_FULL ? List.of(all) : usual;
  }

  /** Skips the scenarios that the usual run leaves to other kinds of server. */
  static ExecutionCondition scenariosFor(ServerKind kind) {
    return context ->
        findAnnotation(context.getElement(), Scenario.class)
            .map(scenario -> choose(ServerKind.values(), List.of(scenario.usuallyOn())))
            .filter(kinds -> !kinds.isEmpty() && !kinds.contains(kind))
            .map(kinds -> disabled("runs on " + kinds + ", and here with -Dringway.fullMatrix"))
            .orElse(enabled("runs on " + kind));
  }
}
