package dev.ringway.spring;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** A property that stops the start. It is public for Ringway's other auto-configurations. */
public final class WrongSetting extends RuntimeException {
  private final String property;
  private final @Nullable String causeAndFix;

  /** The property is named without {@code ringway.} before it. */
  public WrongSetting(String property, @Nullable String causeAndFix) {
    super("ringway.%s: %s".formatted(property, causeAndFix));
    this.property = property;
    this.causeAndFix = causeAndFix;
  }

  WrongSetting under(String prefix) {
    return new WrongSetting(prefix + "." + property, causeAndFix);
  }

  /** Hands a value that is set to the client's builder, and blames the property for a refusal. */
  public static <T> void check(String property, @Nullable T value, Consumer<T> setter) {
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
