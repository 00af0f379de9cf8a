package dev.ringway.router;

import dev.ringway.pool.Lane;

/** A request that a {@link Relay} has received. Forward it or fail it, once. */
public interface HeldRequest {
  /** Takes one key. Database 0 stands for the pool's own. */
  interface KeyVisitor {
    void visit(int database, byte[] bytes, int offset, int length);
  }

  /** Shows each key that it reads or writes; for an EXEC, those of the whole transaction. */
  void forEachKey(KeyVisitor visitor);

  /** Whether it is a flush or a listing. */
  boolean isAboutAllKeys();

  /** The lane that it will take. */
  Lane lane();

  /** Whether its sender has given up on it, so that it must not run. */
  boolean isLate();

  /** Whether it is a cache's read, for which a miss is always a right answer. */
  boolean mayMiss();

  void forward();

  void fail(String reason);
}
