package dev.ringway.transport;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Netty's context for some PEM files, made again when they change: a node that had to restart for a
 * renewed certificate would lose its keys. Netty uses BoringSSL if {@code
 * netty-tcnative-boringssl-static} is on the class path, and otherwise the JDK's slower TLS.
 */
final class TlsContext {
  private static final Logger LOG = LoggerFactory.getLogger(TlsContext.class);

  private final List<Path> files = new ArrayList<>();
  private final Supplier<SslContextBuilder> reader;
  private final Hush looks = new Hush(Duration.ofSeconds(1));
  private final Hush complaints = new Hush(Duration.ofMinutes(1));
  private volatile List<Long> versions;
  private volatile SslContext context;

  TlsContext(@Nullable TlsIdentity own, @Nullable Path ca, Supplier<SslContextBuilder> reader) {
    if (own != null) {
      files.addAll(List.of(own.certificate(), own.key()));
    }
    if (ca != null) {
      files.add(ca);
    }
    this.reader = reader;
    versions = versions();
    context = build();
  }

  /** For one new connection. Safe on any thread. */
  SslContext current() {
    if (looks.isOver()) {
      renewIfChanged();
    }
    return context;
  }

  private void renewIfChanged() {
    List<Long> found = versions();
    if (found.equals(versions)) {
      return;
    }
    try {
      context = build();
      versions = found;
      LOG.info("New connections use the changed TLS files {}", files);
    } catch (IllegalArgumentException unfit) {
      if (complaints.isOver()) {
        LOG.warn("TLS goes on with its files as they were before: {}", unfit.getMessage());
      }
    }
  }

  private List<Long> versions() {
    return files.stream().map(TlsContext::versionOf).toList();
  }

  private static long versionOf(Path file) {
    try {
      return Files.getLastModifiedTime(file).toMillis();
    } catch (IOException reportedByItsReader) {
      return 0;
    }
  }

  private SslContext build() {
    try {
      return reader.get().protocols("TLSv1.3", "TLSv1.2").build();
    } catch (SSLException unfit) {
      throw new IllegalArgumentException(
          "TLS cannot use %s (%s); check the files with openssl"
              .formatted(files, unfit.getMessage()),
          unfit);
    }
  }
}
