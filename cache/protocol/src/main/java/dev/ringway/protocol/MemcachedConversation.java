package dev.ringway.protocol;

import dev.ringway.protocol.Memcached.Status;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One client of memcached's protocols. */
public final class MemcachedConversation extends Conversation<MemcachedRequest> {
  private final Statistics stats;
  private final MemcachedLogIn logIn;

  public MemcachedConversation(
      Statistics stats, @Nullable Credentials credentials, int maxValueBytes) {
    super(new MemcachedParser(maxValueBytes));
    this.stats = stats;
    logIn = new MemcachedLogIn(credentials);
  }

  @Override
  public boolean isLoggedIn() {
    return logIn.isDone();
  }

  @Override
  public Protocol protocol() {
    return Protocol.MEMCACHED;
  }

  @Override
  boolean isLocal(MemcachedRequest request) {
    return request.routing() == Routing.LOCAL || !logIn.isDone();
  }

  @Override
  void writeRefusal(MemcachedRequest request, String errorLine, Output out) {
    if (request.isBinary()) {
      new BinaryReplies().to(request).writeError(errorLine, out);
    } else {
      out.writeLine(logIn.isDone() ? errorLine : MemcachedLogIn.NEEDED);
    }
  }

  @Override
  boolean answerLocally(MemcachedRequest request, Output out) {
    if (logIn.answer(request, out)) {
      return request.command() != MemcachedCommand.QUIT;
    }
    if (request.isBinary()) {
      answerBinary(request, new BinaryReplies().to(request), out);
    } else {
      answerText(request, out);
    }
    return request.command() != MemcachedCommand.QUIT;
  }

  private void answerText(MemcachedRequest request, Output out) {
    switch (request.command()) {
      case MN -> Status.MN.writeTo(out);
      case VERSION -> out.writeLine("VERSION " + Version.MEMCACHED);
      case VERBOSITY -> Status.OK.writeTo(out);
      case STATS -> writeStats(request, out);
      case DEADLINE -> out.writeLine(Long.toString(deadline().set(request.number())));
      default -> {}
    }
  }

  private void writeStats(MemcachedRequest request, Output out) {
    String group = request.arguments() == 1 ? "" : request.quote(1);
    if (group.equals("reset")) {
      stats.resetMemcachedCounters();
      out.writeLine("RESET");
      return;
    }
    Map<String, Object> figures = stats.memcached(group);
    if (figures == null) {
      out.writeLine("ERROR");
      return;
    }
    figures.forEach((name, figure) -> out.writeLine("STAT " + name + " " + figure));
    Status.END.writeTo(out);
  }

  private void answerBinary(MemcachedRequest request, BinaryReplies replies, Output out) {
    switch (request.command()) {
      case VERSION -> replies.writeFigure("", Version.MEMCACHED, out);
      case STATS -> writeBinaryStats(request.quote(1), replies, out);
      default -> replies.write(MetaCode.HD, 0, out);
    }
  }

  private void writeBinaryStats(String group, BinaryReplies replies, Output out) {
    if (group.equals("reset")) {
      stats.resetMemcachedCounters();
      replies.writeFigure("", "", out);
      return;
    }
    Map<String, Object> figures = stats.memcached(group);
    if (figures == null) {
      replies.write(MetaCode.NF, 0, out);
      return;
    }
    figures.forEach((name, figure) -> replies.writeFigure(name, figure.toString(), out));
    replies.writeFigure("", "", out);
  }
}
