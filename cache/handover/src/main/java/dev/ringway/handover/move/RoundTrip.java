package dev.ringway.handover.move;

import dev.ringway.pool.Destination;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import java.util.List;

/** Ends when some links have each answered all that they were sent before. */
class RoundTrip extends Job {
  private final List<Destination> links;
  private final Protocol protocol;
  private int unanswered;

  RoundTrip(Jobs jobs, List<Destination> links, Protocol protocol) {
    super(jobs);
    this.links = links;
    this.protocol = protocol;
  }

  @Override
  void start() {
    unanswered = links.size();
    links.forEach(link -> link.ask(protocol::writeProbe, this));
  }

  @Override
  final void proceed(Reply reply) {
    if (--unanswered == 0) {
      succeed(0);
    }
  }
}
