package dev.ringway.transport;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.group.ChannelGroup;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the connections of one listener share: their count, and a log that they cannot flood. */
final class Door {
  private static final Logger LOG = LoggerFactory.getLogger(Listener.class);
  private static final Duration QUIET = Duration.ofSeconds(10);

  private static final int MOST_LINGERING = 32;

  private final Semaphore lingering = new Semaphore(MOST_LINGERING);
  private final ListenSettings settings;
  private final ChannelGroup accepted;
  private final Map<String, Hush> complaints = new ConcurrentHashMap<>();

  Door(ListenSettings settings, ChannelGroup accepted) {
    this.settings = settings;
    this.accepted = accepted;
  }

  ListenSettings settings() {
    return settings;
  }

  synchronized boolean admit(Channel channel) {
    return accepted.size() < settings.maxConnections() && accepted.add(channel);
  }

  /**
   * Whether one more client above the limit may stay for a handshake, to be told why it must go.
   */
  boolean letsLinger(Channel channel) {
    boolean hasRoom = lingering.tryAcquire();
    if (hasRoom) {
      ChannelFuture unused = channel.closeFuture().addListener(closed -> lingering.release());
    }
    return hasRoom;
  }

  void complain(Channel client, String reason) {
    // Details stand in brackets, and a client must not make new kinds with them.
    String kind = reason.split("\\(", 2)[0];
    if (complaints.computeIfAbsent(kind, first -> new Hush(QUIET)).isOver()) {
      LOG.warn(
          "Turning {} away from {}: {}. More of the kind go unlogged for {} s",
          client.remoteAddress(),
          settings.address(),
          reason,
          QUIET.toSeconds());
    }
  }
}
