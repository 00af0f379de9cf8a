package dev.ringway.node;

import dev.ringway.protocol.Decimals;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Pinned;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespCommand;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.PinnedShareFullException;
import dev.ringway.store.Store;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Hands each RESP data command to the class of its family, and turns refusals into replies. */
final class RespCommands implements Commands<RespRequest> {
  /** The commands of {@link #dispatch}. */
  static final Set<RespCommand> SERVED =
      Stream.of(
              """
              GET MGET GETDEL GETEX GETSET SET SETEX PSETEX MSET SETNX MSETNX APPEND STRLEN GETRANGE
              SUBSTR SETRANGE LCS INCR DECR INCRBY DECRBY INCRBYFLOAT EXPIRE PEXPIRE EXPIREAT
              PEXPIREAT TTL PTTL EXPIRETIME PEXPIRETIME PERSIST DEL UNLINK EXISTS TOUCH TYPE MEMORY
              DUMP RESTORE RENAME RENAMENX COPY MOVE SCAN KEYS RANDOMKEY DBSIZE FLUSHDB FLUSHALL
              WATCH HGET HMGET HGETALL HKEYS HVALS HEXISTS HLEN HSTRLEN HSCAN HRANDFIELD HSET HMSET
              HSETNX HDEL HINCRBY HINCRBYFLOAT"""
                  .split("\\s", -1))
          .map(RespCommand::valueOf)
          .collect(Collectors.toUnmodifiableSet());

  private final Keyspace keyspace;
  private final Output out;
  private final Replies replies;
  private final RespStrings strings;
  private final RespRanges ranges;
  private final RespLcs lcs;
  private final RespCounters counters;
  private final RespHashReads hashReads;
  private final RespHashWrites hashWrites;
  private final RespExpiry expiry;
  private final RespKeys keys;
  private final RespCopies copies;
  private final RespDumps dumps;
  private final RespScan scan;
  private final RespTransactions transactions;

  RespCommands(Keyspace keyspace, Output out) {
    this.keyspace = keyspace;
    this.out = out;
    replies = new Replies(out);
    Fields fields = new Fields();
    strings = new RespStrings(keyspace, out, replies);
    ranges = new RespRanges(keyspace, out);
    lcs = new RespLcs(keyspace, out, replies);
    counters = new RespCounters(keyspace, out);
    hashReads = new RespHashReads(keyspace, out, replies, fields);
    hashWrites = new RespHashWrites(keyspace, out, fields);
    expiry = new RespExpiry(keyspace, out);
    keys = new RespKeys(keyspace, out, replies);
    copies = new RespCopies(keyspace, out);
    dumps = new RespDumps(keyspace, out, replies, fields);
    scan = new RespScan(keyspace, out, replies);
    transactions = new RespTransactions(keyspace, out, this);
  }

  @Override
  public void run(RespRequest request, Client client) {
    RespClient asker = (RespClient) client;
    keyspace.locks().select(asker.conversation().database());
    replies.speak(asker.conversation().version());
    int start = out.size();
    try {
      checkKeyLengths(request);
      dispatch(request, asker);
    } catch (RespError error) {
      out.truncate(start);
      out.writeLine(error.line());
    } catch (Decimals.NotANumber notANumber) {
      out.truncate(start);
      out.writeLine(Resp.NOT_AN_INTEGER);
    } catch (PinnedShareFullException full) {
      out.truncate(start);
      out.writeLine("-OOM " + Pinned.FULL);
    }
  }

  @Override
  public boolean onlyReads(RespRequest request) {
    return request.command() == RespCommand.GET || request.command() == RespCommand.MGET;
  }

  private static void checkKeyLengths(RespRequest request) {
    // A refused WATCH would leave its other keys unwatched, and a key too long is simply absent.
    if (request.end() - request.start() <= Store.MAX_KEY_BYTES
        || request.command() == RespCommand.WATCH) {
      return;
    }
    for (int key = 0; key < request.keys(); key++) {
      if (request.length(request.keyArgument(key)) > Store.MAX_KEY_BYTES) {
        throw new RespError(
            "-ERR a key is longer than " + Store.MAX_KEY_BYTES + " bytes; shorten or hash it");
      }
    }
  }

  private void dispatch(RespRequest request, RespClient client) {
    switch (request.command()) {
      case GET -> strings.get(transactions.isRunning() ? null : client);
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
      case LCS -> lcs.run(request);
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
      case RENAME -> {
        copies.rename(request, /* replaces= */ true);
        Resp.ok(out);
      }
      case RENAMENX -> Resp.integer(out, copies.rename(request, /* replaces= */ false) ? 1 : 0);
      case COPY -> copies.copy(request);
      case MOVE -> copies.move(request);
      case SCAN -> scan.scan(request);
      case KEYS -> scan.all(request);
      case RANDOMKEY -> scan.random();
      case DBSIZE -> keys.size();
      case FLUSHDB, FLUSHALL -> keys.flush(request);
      case WATCH -> {
        client.watched().add(request, keyspace);
        Resp.ok(out);
      }
      case EXEC -> transactions.execute(client);
      default -> dispatchOnHash(request);
    }
  }

  private void dispatchOnHash(RespRequest request) {
    switch (request.command()) {
      case HGET -> hashReads.get(request);
      case HMGET -> hashReads.getMany(request);
      case HGETALL -> hashReads.getAll(RespHashReads.Shown.BOTH);
      case HKEYS -> hashReads.getAll(RespHashReads.Shown.NAMES);
      case HVALS -> hashReads.getAll(RespHashReads.Shown.VALUES);
      case HEXISTS -> hashReads.exists(request);
      case HLEN -> hashReads.size();
      case HSTRLEN -> hashReads.valueLength(request);
      case HSCAN -> hashReads.scan(request);
      case HRANDFIELD -> hashReads.random(request);
      case HSET -> Resp.integer(out, hashWrites.set(request));
      case HMSET -> {
        hashWrites.set(request);
        Resp.ok(out);
      }
      case HSETNX -> hashWrites.setIfAbsent(request);
      case HDEL -> hashWrites.delete(request);
      case HINCRBY -> hashWrites.add(request);
      case HINCRBYFLOAT -> hashWrites.addDecimal(request);
      default -> throw new AssertionError(request.command());
    }
  }
}
