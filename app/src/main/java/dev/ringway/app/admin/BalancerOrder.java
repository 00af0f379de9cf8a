package dev.ringway.app.admin;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The body of a POST to {@code /edge/ACTION} and its kin. Each action reads only its own fields.
 */
public final class BalancerOrder {
  /** The last part of the path. */
  public enum Action {
    DRAIN,
    UNDRAIN,
    RELOAD,
    PURGE,
    WARM
  }

  /** The answer to a purge: a line for each edge above this one that did not confirm it. */
  public record Purged(List<String> problems) {}

  public @Nullable String backend;
  public @Nullable String group;
  public @Nullable String url;
  public @Nullable String prefix;
  public @Nullable String tag;
  public @Nullable List<String> urls;
}
