package dev.ringway.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.pool.PoolAccess;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.curator.framework.AuthInfo;
import org.apache.zookeeper.data.Id;
import org.apache.zookeeper.server.auth.DigestAuthenticationProvider;
import org.jspecify.annotations.Nullable;

/** A session's passwords. ZooKeeper's login travels in the clear, so it is only sent digests. */
final class Login {
  private static final String SCHEME = "digest";

  private final boolean locks;
  private final List<String> passwords;

  Login(@Nullable String password, List<String> others) {
    locks = password != null;
    passwords = Stream.concat(Stream.ofNullable(password), others.stream()).toList();
  }

  /** Whether its pools have a password. */
  boolean locks() {
    return locks;
  }

  /** Whether they have none, but may have had one. */
  boolean unlocks() {
    return !locks && !passwords.isEmpty();
  }

  List<AuthInfo> toSend() {
    return passwords.stream()
        .map(password -> new AuthInfo(SCHEME, userAndSecret(password).getBytes(UTF_8)))
        .toList();
  }

  /** Whether an ACL's entry is for this login. Nobody without a password can write such a one. */
  boolean owns(Id id) {
    return passwords.stream().map(Login::idOf).anyMatch(id::equals);
  }

  static Id idOf(String password) {
    try {
      return new Id(SCHEME, DigestAuthenticationProvider.generateDigest(userAndSecret(password)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("ZooKeeper's digestAlg is unknown to this JDK", e);
    }
  }

  private static String userAndSecret(String password) {
    return "ringway:" + PoolAccess.digestFor("zookeeper", password);
  }
}
