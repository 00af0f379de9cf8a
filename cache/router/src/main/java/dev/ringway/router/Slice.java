package dev.ringway.router;

import dev.ringway.protocol.KeyList;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Request;

/** A reusable view of a request as the server of one {@link Part} gets it. */
final class Slice<R extends Request> implements KeyList {
  private final Dialect<R> dialect;
  private R request;
  private Part part = new Part();

  Slice(Dialect<R> dialect) {
    this.dialect = dialect;
    request = dialect.newRequest();
  }

  Slice<R> of(R whole, Part ofServer) {
    request = whole;
    part = ofServer;
    return this;
  }

  @Override
  public void writeTo(Output out) {
    if (request.keys() == 0) {
      dialect.writeForAll(request, out);
    } else {
      dialect.writePart(request, part, out);
    }
  }

  @Override
  public boolean isPlainGet() {
    return request.isPlainGet();
  }

  @Override
  public Request whole() {
    return request;
  }

  @Override
  public int keyArgument(int key) {
    return request.keyArgument(part.key(key));
  }

  @Override
  public int keys() {
    return part.keys();
  }

  @Override
  public void writeKeys(Output out) {
    part.writeKeys(request, out);
  }
}
