package dev.ringway.protocol;

import dev.ringway.protocol.Memcached.Status;
import java.util.Map;

/** One client of memcached's text protocol. */
public final class MemcachedConversation extends Conversation<MemcachedRequest> {
  private final Statistics stats;

  public MemcachedConversation(Statistics stats, int maxValueBytes) {
    super(new MemcachedParser(maxValueBytes));
    this.stats = stats;
  }

  @Override
  public Protocol protocol() {
    return Protocol.MEMCACHED;
  }

  @Override
  boolean isLocal(MemcachedRequest request) {
    return request.routing() == Routing.LOCAL;
  }

  @Override
  boolean answerLocally(MemcachedRequest request, Output out) {
    switch (request.command()) {
      case VERSION -> out.writeLine("VERSION " + Version.MEMCACHED);
      case VERBOSITY -> Status.OK.writeTo(out);
      case STATS -> {
        // Groups such as "slabs" describe parts that Ringway does not have.
        Map<String, Object> figures = request.arguments() == 1 ? stats.memcached() : Map.of();
        figures.forEach((name, figure) -> out.writeLine("STAT " + name + " " + figure));
        Status.END.writeTo(out);
      }
      default -> {}
    }
    return request.command() != MemcachedCommand.QUIT;
  }
}
