package dev.ringway.app;

import java.util.Objects;

/** Which release of Ringway this is. */
final class Release {
  private Release() {}

  static String version() {
    return Objects.requireNonNullElse(
        Release.class.getPackage().getImplementationVersion(), "(not packaged)");
  }
}
