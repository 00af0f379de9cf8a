package dev.ringway.spring;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** A property that stops the start. */
final class WrongSetting extends RuntimeException {
  private final String property;

  WrongSetting(String property, @Nullable String causeAndFix) {
    super("ringway.%s: %s".formatted(property, causeAndFix));
    this.property = property;
  }

  /** Hands a value that is set to the client's builder, and blames the property for a refusal. */
  static <T> void check(String property, @Nullable T value, Consumer<T> setter) {
    try {
      if (value != null) {
        setter.accept(value);
      }
    } catch (IllegalArgumentException | IllegalStateException refusal) {
      throw new WrongSetting(property, refusal.getMessage());
    }
  }

  /** Shows it in place of a stack trace. */
  static final class Analyzer extends AbstractFailureAnalyzer<WrongSetting> {
    @Override
    protected FailureAnalysis analyze(Throwable failure, WrongSetting cause) {
      return new FailureAnalysis(
          cause.getMessage(),
          "Correct ringway.%s, and start again.".formatted(cause.property),
          cause);
    }
  }
}
