package dev.ringway.protocol;

/**
 * A server's side of one client connection: it reads the requests, and answers those that need no
 * data. Node and router share it, so they refuse and greet alike.
 */
public abstract class Conversation<R extends Request> {
  private final RequestParser<R> parser;
  private final Deadline deadline = new Deadline();

  Conversation(RequestParser<R> parser) {
    this.parser = parser;
  }

  public abstract Protocol protocol();

  public final RequestParser<R> parser() {
    return parser;
  }

  /** The time after which the client wants no more of its requests to run. */
  public final Deadline deadline() {
    return deadline;
  }

  /** Whether the client has given the password, or needs none. */
  public abstract boolean isLoggedIn();

  /** The database that the client's keys are in. */
  public int database() {
    return 0;
  }

  /** Whether this request is for {@link #answer} and not for the data. */
  public final boolean takes(R request) {
    return request.refusal() != null || isLocal(request);
  }

  /**
   * Writes the reply to a request that this {@link #takes}, unless the request is silent.
   *
   * @return false if the connection must now be closed
   */
  public final boolean answer(R request, Output out) {
    int before = out.size();
    String refusal = request.refusal();
    if (refusal != null) {
      writeRefusal(request, refusal, out);
      refused(request);
    }
    boolean goesOn = refusal == null ? answerLocally(request, out) : !request.endsConnection();
    if (request.isSilent()) {
      out.truncate(before);
    }
    return goesOn;
  }

  /** Takes note of a request that got its refusal. */
  void refused(R request) {}

  void writeRefusal(R request, String errorLine, Output out) {
    out.writeLine(errorLine);
  }

  abstract boolean isLocal(R request);

  abstract boolean answerLocally(R request, Output out);
}
