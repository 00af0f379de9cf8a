package dev.ringway.app.admin;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Whether a process should be sent traffic, and if not, why. Safe on any thread. */
public final class Readiness {
  private final List<Supplier<Optional<String>>> objections = new CopyOnWriteArrayList<>();

  /** Keeps the process from being ready until the result is run. */
  public Runnable hold(String reason) {
    return require(() -> false, reason);
  }

  /** The same, but only while a condition fails. Each probe tests it, so it must be quick. */
  public Runnable require(BooleanSupplier condition, String otherwise) {
    Supplier<Optional<String>> objection =
        () -> condition.getAsBoolean() ? Optional.empty() : Optional.of(otherwise);
    objections.add(objection);
    return () -> objections.remove(objection);
  }

  /** Empty if the process is ready. */
  public List<String> objections() {
    return objections.stream().flatMap(objection -> objection.get().stream()).toList();
  }
}
