package dev.ringway.benchmarks.servers;

import dev.ringway.testkit.Authority;
import java.nio.file.Path;
import javax.net.ssl.SSLContext;

/** The certificates of a run. They are made when a row first needs them. */
public final class Tls {
  static final Authority AUTHORITY = Authority.in(TempFiles.folder());
  public static final Authority.Issued SERVER = AUTHORITY.issue();

  private Tls() {}

  /** Returns the server's certificate and key in one file, as HAProxy wants them. */
  public static Path identity() {
    return TempFiles.write(TempFiles.read(SERVER.certificate()) + TempFiles.read(SERVER.key()));
  }

  /** Returns a context that trusts every server of the run. */
  public static SSLContext client() {
    return AUTHORITY.context();
  }
}
