package dev.ringway.replicated;

import dev.ringway.client.codec.Codec;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * This process's membership of a cluster in which everyone holds every entry. Make one, share it
 * between threads, and close it when the application stops.
 */
public final class ReplicatedMember implements AutoCloseable {
  private final Settings settings;
  private final Table table;
  private final Group group;
  private final Writers writers;
  private volatile boolean isClosed;

  private ReplicatedMember(Settings settings, Table table, Group group) {
    this.settings = settings;
    this.table = table;
    this.group = group;
    writers = new Writers(group.replica(), settings.timeout());
  }

  public static MemberBuilder builder() {
    return new MemberBuilder();
  }

  static ReplicatedMember join(Settings settings, TlsSockets sockets) {
    Table table = new Table();
    Group group = Group.connect(settings, sockets, table);
    try {
      Joining.await(group.replica(), settings, sockets);
      return new ReplicatedMember(settings, table, group);
    } catch (InterruptedException interrupted) {
      group.close();
      Thread.currentThread().interrupt();
      throw new ReplicationException("interrupted while joining", interrupted);
    } catch (RuntimeException refused) {
      group.close();
      throw refused;
    }
  }

  /**
   * Returns the cache of this name. A member holds the entries of all caches, even of those that it
   * never asks for.
   *
   * @param life how long an entry lasts after a write that gives no life of its own
   */
  public <V> ReplicatedCache<V> cache(String name, Codec<V> codec, Duration life) {
    return new ReplicatedCache<>(this, name, codec, life);
  }

  /**
   * Returns the members that are in step with this one, as {@code host:port}, coordinator first.
   */
  public List<String> members() {
    return group.replica().members();
  }

  /** Returns how much of {@code maxBytes} is in use. */
  public long bytes() {
    return table.bytes();
  }

  /** Leaves the cluster. The entries last for as long as any member does. */
  @Override
  public void close() {
    isClosed = true;
    group.close();
  }

  @Nullable Entry liveEntry(String key) {
    requireOpen();
    Entry entry = table.get(key);
    return entry != null && entry.isLiveAt(now()) ? entry : null;
  }

  long now() {
    return settings.clock().millis();
  }

  Writers writers() {
    requireOpen();
    return writers;
  }

  Group group() {
    return group;
  }

  private void requireOpen() {
    if (isClosed) {
      throw new IllegalStateException("the member is closed");
    }
  }
}
