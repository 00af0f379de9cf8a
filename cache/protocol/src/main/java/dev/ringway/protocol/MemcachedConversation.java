package dev.ringway.protocol;

import dev.ringway.protocol.Memcached.Status;
import java.util.Map;
import java.util.Set;

/** One client of memcached's text protocol. */
public final class MemcachedConversation extends Conversation<MemcachedRequest> {
  /** Groups of figures that monitoring agents ask for, about parts that Ringway does not have. */
  private static final Set<String> EMPTY_GROUPS = Set.of("slabs", "items", "sizes", "conns");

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
      case STATS -> writeStats(request, out);
      case DEADLINE -> out.writeLine(Long.toString(deadline().set(request.number())));
      default -> {}
    }
    return request.command() != MemcachedCommand.QUIT;
  }

  private void writeStats(MemcachedRequest request, Output out) {
    if (request.arguments() == 1) {
      writeFigures(stats.memcached(), out);
    } else if (request.quote(1).equals("settings")) {
      writeFigures(stats.memcachedSettings(), out);
    } else if (!EMPTY_GROUPS.contains(request.quote(1))) {
      out.writeLine("ERROR");
      return;
    }
    Status.END.writeTo(out);
  }

  private static void writeFigures(Map<String, Object> figures, Output out) {
    figures.forEach((name, figure) -> out.writeLine("STAT " + name + " " + figure));
  }
}
