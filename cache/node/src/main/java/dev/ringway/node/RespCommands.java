package dev.ringway.node;

import dev.ringway.protocol.Decimals;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespCommand;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.Store;

/** Hands each RESP data command to the class of its family, and turns refusals into replies. */
final class RespCommands implements Commands<RespRequest> {
  private final Output out;
  private final RespStrings strings;
  private final RespRanges ranges;
  private final RespCounters counters;
  private final RespExpiry expiry;
  private final RespKeys keys;
  private final RespDumps dumps;
  private final RespScan scan;

  RespCommands(Keyspace keyspace, Output out) {
    this.out = out;
    strings = new RespStrings(keyspace, out);
    ranges = new RespRanges(keyspace, out);
    counters = new RespCounters(keyspace, out);
    expiry = new RespExpiry(keyspace, out);
    keys = new RespKeys(keyspace, out);
    dumps = new RespDumps(keyspace, out);
    scan = new RespScan(keyspace, out);
  }

  @Override
  public void run(RespRequest request, Client client) {
    int start = out.size();
    try {
      checkKeyLengths(request);
      dispatch(request);
    } catch (RespError error) {
      out.truncate(start);
      out.writeLine(error.line());
    } catch (Decimals.NotANumber notANumber) {
      out.truncate(start);
      out.writeLine(Resp.NOT_AN_INTEGER);
    }
  }

  @Override
  public boolean onlyReads(RespRequest request) {
    return request.command() == RespCommand.GET || request.command() == RespCommand.MGET;
  }

  private static void checkKeyLengths(RespRequest request) {
    if (request.end() - request.start() <= Store.MAX_KEY_BYTES) {
      return;
    }
    for (int key = 0; key < request.keys(); key++) {
      if (request.length(request.keyArgument(key)) > Store.MAX_KEY_BYTES) {
        throw new RespError(
            "-ERR a key is longer than " + Store.MAX_KEY_BYTES + " bytes; shorten or hash it");
      }
    }
  }

  private void dispatch(RespRequest request) {
    switch (request.command()) {
      case GET -> strings.get(0);
      case MGET -> strings.getMany(request);
      case GETDEL -> strings.getAndDelete();
      case GETEX -> strings.getAndExpire(request);
      case GETSET -> strings.getAndSet(request);
      case SET -> strings.set(request);
      case SETEX -> strings.setExpiring(request, ExpiryUnit.EX);
      case PSETEX -> strings.setExpiring(request, ExpiryUnit.PX);
      case MSET -> strings.setMany(request);
      case SETNX, MSETNX -> strings.setManyIfAllAbsent(request);
      case APPEND -> ranges.append(request);
      case STRLEN -> ranges.length();
      case GETRANGE, SUBSTR -> ranges.get(request);
      case SETRANGE -> ranges.set(request);
      case INCR -> counters.add(1);
      case DECR -> counters.add(-1);
      case INCRBY -> counters.add(request.integer(2));
      case DECRBY -> counters.subtract(request.integer(2));
      case INCRBYFLOAT -> counters.addDecimal(request);
      case EXPIRE -> expiry.set(request, ExpiryUnit.EX);
      case PEXPIRE -> expiry.set(request, ExpiryUnit.PX);
      case EXPIREAT -> expiry.set(request, ExpiryUnit.EXAT);
      case PEXPIREAT -> expiry.set(request, ExpiryUnit.PXAT);
      case TTL -> expiry.get(ExpiryUnit.EX);
      case PTTL -> expiry.get(ExpiryUnit.PX);
      case EXPIRETIME -> expiry.get(ExpiryUnit.EXAT);
      case PEXPIRETIME -> expiry.get(ExpiryUnit.PXAT);
      case PERSIST -> expiry.persist();
      case DEL, UNLINK -> keys.count(request, Keyspace::remove);
      case EXISTS -> keys.count(request, found -> {});
      case TOUCH -> keys.count(request, Keyspace::markUsed);
      case TYPE -> keys.type();
      case MEMORY -> keys.memory(request);
      case DUMP -> dumps.dump();
      case RESTORE -> dumps.restore(request);
      case SCAN -> scan.run(request);
      case DBSIZE -> keys.size();
      case FLUSHDB, FLUSHALL -> keys.flush(request);
      default ->
          throw new RespError(
              "-ERR a Ringway node has no '%s' command; a Redis or Valkey pool serves it"
                  .formatted(request.command().lowerCaseName()));
    }
  }
}
