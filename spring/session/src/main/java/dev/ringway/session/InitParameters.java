package dev.ringway.session;

import dev.ringway.client.ClientBuilder;
import dev.ringway.client.RingwayClient;
import dev.ringway.client.ServerKind;
import dev.ringway.replicated.MemberBuilder;
import dev.ringway.replicated.ReplicatedMember;
import dev.ringway.session.store.LocalStore;
import jakarta.servlet.FilterConfig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.util.SystemPropertyUtils;
import org.springframework.util.unit.DataSize;

/**
 * Sets a filter up from its init parameters, and owns what it opens for them. A value may name an
 * environment variable or a system property, as {@code ${NAME}}.
 */
final class InitParameters implements AutoCloseable {
  private static final List<String> NAMES =
      List.of(
          "store",
          "namespace",
          "allowed-packages",
          "same-site",
          "servers",
          "backend",
          "user",
          "password",
          "tls-ca",
          "timeout-ms",
          "keys",
          "listen",
          "members",
          "secret",
          "max-memory");

  private final FilterConfig config;
  private Runnable closer = () -> {};

  InitParameters(FilterConfig config) {
    this.config = config;
    for (String name : Collections.list(config.getInitParameterNames())) {
      if (!NAMES.contains(name)) {
        throw new IllegalArgumentException(
            "there is no parameter '%s'; use %s".formatted(name, String.join(", ", NAMES)));
      }
    }
  }

  /** Returns null if sessions are left to the container. */
  @Nullable SessionFilterBuilder toBuilder() {
    SessionFilterBuilder builder = SessionFilter.builder();
    text("namespace").ifPresent(builder::namespace);
    text("same-site").ifPresent(builder::sameSite);
    builder.allowPackages(list("allowed-packages"));
    return switch (choice("store", SessionKind.SERVER)) {
      case SERVER -> builder.server(connect());
      case COOKIE -> builder.cookie(List.of(list("keys")));
      case STICKY -> builder.store(new LocalStore(maxBytes()));
      case REPLICATED -> replicated(builder);
      case NONE -> null;
    };
  }

  private long maxBytes() {
    return text("max-memory")
        .map(size -> DataSize.parse(size.toUpperCase(Locale.ROOT)).toBytes())
        .orElseGet(LocalStore::defaultBytes);
  }

  private SessionFilterBuilder replicated(SessionFilterBuilder builder) {
    try {
      MemberBuilder settings =
          ReplicatedMember.builder()
              .members(list("members"))
              .secret(text("secret").orElse(""))
              .maxBytes(maxBytes());
      text("listen").ifPresent(settings::listen);
      ReplicatedMember member = settings.join();
      closer = member::close;
      return builder.replicated(member);
    } catch (RuntimeException refusal) {
      // To name the optional dependency's exception would make this class need it.
      throw new IllegalArgumentException(refusal.getMessage(), refusal);
    } catch (NoClassDefFoundError missing) {
      throw new IllegalArgumentException(
          "the store 'replicated' needs the dependency dev.ringway:ringway-replicated", missing);
    }
  }

  private RingwayClient connect() {
    if (list("servers").length == 0) {
      throw new IllegalArgumentException(
          "no servers are named; list them as host:port in the parameter 'servers'");
    }
    ClientBuilder builder =
        RingwayClient.builder().servers(choice("backend", ServerKind.NODES), list("servers"));
    text("password")
        .ifPresent(
            password ->
                text("user")
                    .ifPresentOrElse(
                        user -> builder.password(user, password),
                        () -> builder.password(password)));
    text("tls-ca").map(Path::of).ifPresent(builder::tls);
    text("timeout-ms").map(InitParameters::millis).ifPresent(builder::timeout);
    RingwayClient client = builder.connect();
    closer = client::close;
    return client;
  }

  private static Duration millis(String text) {
    if (!text.matches("[0-9]{1,9}")) {
      throw new IllegalArgumentException(
          "timeout-ms is '%s'; write a number, such as 1000".formatted(text));
    }
    return Duration.ofMillis(Long.parseLong(text));
  }

  private <E extends Enum<E>> E choice(String name, E fallback) {
    String given = text(name).orElse(fallback.name());
    List<E> choices = List.of(fallback.getDeclaringClass().getEnumConstants());
    return choices.stream()
        .filter(choice -> choice.name().equalsIgnoreCase(given))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "%s is '%s'; use one of %s"
                        .formatted(name, given, choices.toString().toLowerCase(Locale.ROOT))));
  }

  private String[] list(String name) {
    return text(name).map(value -> value.split("[,\\s]+")).orElse(new String[0]);
  }

  private Optional<String> text(String name) {
    try {
      return Optional.ofNullable(config.getInitParameter(name))
          .map(value -> SystemPropertyUtils.resolvePlaceholders(value).strip())
          .filter(value -> !value.isEmpty());
    } catch (IllegalArgumentException unresolved) {
      // Its message would show the whole value, which may hold a secret.
      throw new IllegalArgumentException(
          "the parameter '%s' names a variable that is not set".formatted(name));
    }
  }

  @Override
  public void close() {
    closer.run();
  }
}
