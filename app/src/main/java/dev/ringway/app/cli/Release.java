package dev.ringway.app.cli;

import java.util.Objects;

/** Which release of Ringway this is. */
public final class Release {
  private Release() {}

  public static String version() {
    return Objects.requireNonNullElse(
        Release.class.getPackage().getImplementationVersion(), "(not packaged)");
  }
}
