package dev.ringway.messaging.engine;

import dev.ringway.messaging.MessagingException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.regex.Pattern;

/** Turns exceptions into text of a bounded size. */
final class Causes {
  private static final int MAX_LINE = 1000;
  private static final int MAX_TRACE = 8000;
  private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]+");

  private Causes() {}

  /** Makes text fit for a log line or a terminal. */
  static String oneLine(String text) {
    return CONTROLS.matcher(cut(text, MAX_LINE)).replaceAll(" ");
  }

  static String summary(Throwable failure) {
    try {
      return oneLine(unwrap(failure).toString());
    } catch (RuntimeException | StackOverflowError brokenGetMessage) {
      return failure.getClass().getName();
    }
  }

  static String stackTrace(Throwable failure) {
    StringWriter trace = new StringWriter();
    try {
      failure.printStackTrace(new PrintWriter(trace));
    } catch (RuntimeException | StackOverflowError brokenGetMessage) {
      trace.append("(the rest cannot be shown)");
    }
    return cut(trace.toString(), MAX_TRACE);
  }

  static MessagingException asMessagingException(Throwable failure) {
    Throwable cause = unwrap(failure);
    return cause instanceof MessagingException known
        ? known
        : new MessagingException(summary(cause), cause);
  }

  /** Waits for a future that has a deadline of its own. */
  static <T> T join(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException failure) {
      throw asMessagingException(failure);
    }
  }

  private static Throwable unwrap(Throwable failure) {
    Throwable cause = failure.getCause();
    return failure instanceof CompletionException && cause != null ? cause : failure;
  }

  private static String cut(String text, int length) {
    return text.length() <= length ? text : text.substring(0, length) + "...";
  }
}
