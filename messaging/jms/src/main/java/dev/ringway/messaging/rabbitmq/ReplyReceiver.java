package dev.ringway.messaging.rabbitmq;

import com.rabbitmq.client.Channel;
import dev.ringway.messaging.spi.Delivery;
import dev.ringway.messaging.spi.Destination;
import dev.ringway.messaging.spi.Receiver;
import dev.ringway.messaging.spi.Reply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Takes one connection's replies. There are only as many as its requests bring. */
final class ReplyReceiver implements Receiver {
  private final Link link;
  private final BlockingQueue<Delivery> arrived = new LinkedBlockingQueue<>();
  private final Channel channel;

  ReplyReceiver(Link link, Destination replies) {
    this.link = link;
    this.channel =
        link.open(
            opened -> {
              Notices.listen(opened, replies, bytes -> arrived.add(new Reply(bytes)));
              return opened;
            });
  }

  @Override
  public List<Delivery> poll(int max, Duration wait) {
    List<Delivery> taken = new ArrayList<>();
    try {
      Delivery first = max == 0 ? null : arrived.poll(wait.toNanos(), TimeUnit.NANOSECONDS);
      if (first != null) {
        taken.add(first);
        arrived.drainTo(taken, max - 1);
      } else if (!channel.isOpen()) {
        throw link.explain(channel.getCloseReason());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return taken;
  }

  @Override
  public void close() {
    Link.close(channel);
  }
}
