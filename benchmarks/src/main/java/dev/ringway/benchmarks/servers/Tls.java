package dev.ringway.benchmarks.servers;

import dev.ringway.testkit.Authority;
import dev.ringway.testkit.ScratchFolder;
import javax.net.ssl.SSLContext;

/** The certificates of a run. They are made when a row first needs them. */
public final class Tls {
  private static final ScratchFolder FOLDER = ScratchFolder.create();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(FOLDER::close));
  }

  static final Authority AUTHORITY = Authority.in(FOLDER.path());
  static final Authority.Issued SERVER = AUTHORITY.issue();

  private Tls() {}

  /** Returns a context that trusts every server of the run. */
  public static SSLContext client() {
    return AUTHORITY.context();
  }
}
