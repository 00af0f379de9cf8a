package dev.ringway.router;

import dev.ringway.pool.LinkMode;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.RespVersion;
import org.jspecify.annotations.Nullable;

/** What routing does differently in each protocol. Immutable. */
interface Dialect<R extends Request> {
  static Dialect<? extends Request> of(Protocol protocol) {
    return protocol == Protocol.RESP
        ? new RespDialect(RespVersion.RESP2, false)
        : new MemcachedDialect();
  }

  Protocol protocol();

  R newRequest();

  Caller<R> newCaller(Switchboard<R> board);

  /** Returns the dialect for the clients of one lane. */
  default Dialect<R> in(LinkMode mode, Service service) {
    return this;
  }

  /** The reply for a plain read of one key that finds nothing; null for any other request. */
  @Nullable Message missOf(R request);

  Lookup lookupOf(R request);

  /** How many of a split request's keys one server may be sent at a time. */
  int keysPerPart(R request);

  /** Writes the request again, with only the keys of this part. */
  void writePart(R request, Part part, Output out);

  /** Writes the request for one of the servers that all get it. */
  void writeForAll(R request, Output out);

  /** Puts the values that the parts brought back into the order of the keys. */
  void joinValues(Scatter<R> scatter, Output out);
}
