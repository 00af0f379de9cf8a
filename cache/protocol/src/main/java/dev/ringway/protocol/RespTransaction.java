package dev.ringway.protocol;

import java.util.ArrayList;
import java.util.List;

/** The requests that a client has sent since MULTI. */
public final class RespTransaction {
  private final int bytesPerRequest;
  private final Allowance allowance;
  private final RespParser parser = new RespParser(Request.MAX_VALUE_BYTES);
  private final List<byte[]> requests = new ArrayList<>();
  private long taken;
  private boolean failed;

  RespTransaction(Allowance allowance, int bytesPerRequest) {
    this.bytesPerRequest = bytesPerRequest;
    this.allowance = allowance;
  }

  public int size() {
    return requests.size();
  }

  /** Points the view at one of the requests. */
  public void read(int index, RespRequest view) {
    byte[] bytes = requests.get(index);
    parser.parse(bytes, 0, bytes.length, view);
  }

  /** Returns the requests, which stay valid after the transaction has ended. */
  public List<RespRequest> parseAll() {
    return requests.stream().map(bytes -> RespRequest.in(bytes, bytes.length)).toList();
  }

  void queue(RespRequest request, Output out) {
    if (failed || keep(request)) {
      out.writeLine("+QUEUED");
    } else {
      fail();
      out.writeLine("-ERR the transaction is larger than " + allowance + "; split it");
    }
  }

  /** Nothing of it will run, so nothing more is kept. */
  void fail() {
    failed = true;
    release();
  }

  boolean hasFailed() {
    return failed;
  }

  public void release() {
    allowance.giveBack(taken);
    taken = 0;
    requests.clear();
  }

  private boolean keep(RespRequest request) {
    byte[] copy = request.copyOfWhole();
    long cost = (long) copy.length + bytesPerRequest;
    if (!allowance.take(cost)) {
      return false;
    }
    taken += cost;
    requests.add(copy);
    return true;
  }
}
