package dev.ringway.spring.messaging;

import java.lang.reflect.Method;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** A listener that stops the start. */
final class WrongListener extends RuntimeException {
  WrongListener(Method method, RuntimeException refusal) {
    super(
        "@RingwayListener on %s.%s: %s"
            .formatted(
                method.getDeclaringClass().getName(), method.getName(), refusal.getMessage()),
        refusal);
  }

  /** Shows it in place of a stack trace. */
  static final class Analyzer extends AbstractFailureAnalyzer<WrongListener> {
    @Override
    protected FailureAnalysis analyze(Throwable failure, WrongListener cause) {
      return new FailureAnalysis(cause.getMessage(), "Correct that, and start again.", cause);
    }
  }
}
