package dev.ringway.protocol;

import static dev.ringway.protocol.KeyPositions.ALL;
import static dev.ringway.protocol.KeyPositions.ALL_BUT_FIRST;
import static dev.ringway.protocol.KeyPositions.COUNTED;
import static dev.ringway.protocol.KeyPositions.COUNTED_PAIRS;
import static dev.ringway.protocol.KeyPositions.DESTINATION_COUNTED;
import static dev.ringway.protocol.KeyPositions.FIRST;
import static dev.ringway.protocol.KeyPositions.FIRST_AND_STORE;
import static dev.ringway.protocol.KeyPositions.FIRST_TWO;
import static dev.ringway.protocol.KeyPositions.NONE;
import static dev.ringway.protocol.KeyPositions.PAIRS;
import static dev.ringway.protocol.KeyPositions.SECOND;
import static dev.ringway.protocol.KeyPositions.STREAMS;
import static dev.ringway.protocol.Routing.EVERY_ALL_OK;
import static dev.ringway.protocol.Routing.EVERY_SUM;
import static dev.ringway.protocol.Routing.LOCAL;
import static dev.ringway.protocol.Routing.ONE_SERVER;
import static dev.ringway.protocol.Routing.SPLIT_ALL_OK;
import static dev.ringway.protocol.Routing.SPLIT_SUM;
import static dev.ringway.protocol.Routing.SPLIT_VALUES;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The RESP command table. A command that blocks, or changes the state of its connection, must never
 * be routed: clients share the connections to a server.
 */
public enum RespCommand {
  // Strings and counters
  GET(2),
  SET(-3),
  SETNX(3),
  SETEX(4),
  PSETEX(4),
  GETSET(3),
  GETDEL(2),
  GETEX(-2),
  APPEND(3),
  STRLEN(2),
  GETRANGE(4),
  SUBSTR(4),
  SETRANGE(4),
  INCR(2),
  INCRBY(3),
  INCRBYFLOAT(3),
  INCREX(-2),
  DECR(2),
  DECRBY(3),
  DELIFEQ(3),
  DELEX(-2),
  DIGEST(2),
  MGET(-2, ALL, SPLIT_VALUES),
  MSET(-3, PAIRS, SPLIT_ALL_OK),
  MSETNX(-3, PAIRS, ONE_SERVER),
  MSETEX(-4, COUNTED_PAIRS, ONE_SERVER),
  LCS(-3, FIRST_TWO, ONE_SERVER),

  // Keys and expiry
  DEL(-2, ALL, SPLIT_SUM),
  UNLINK(-2, ALL, SPLIT_SUM),
  EXISTS(-2, ALL, SPLIT_SUM),
  TOUCH(-2, ALL, SPLIT_SUM),
  TYPE(2),
  EXPIRE(-3),
  PEXPIRE(-3),
  EXPIREAT(-3),
  PEXPIREAT(-3),
  TTL(2),
  PTTL(2),
  EXPIRETIME(2),
  PEXPIRETIME(2),
  PERSIST(2),
  DUMP(2),
  RESTORE(-4),
  MEMORY(-2, SECOND, ONE_SERVER),
  OBJECT(-2, SECOND, ONE_SERVER),
  MOVE(3),
  COPY(-3, FIRST_TWO, ONE_SERVER),
  RENAME(3, FIRST_TWO, ONE_SERVER),
  RENAMENX(3, FIRST_TWO, ONE_SERVER),
  SORT(-2, FIRST_AND_STORE, ONE_SERVER),
  SORT_RO(-2),

  // Bits and HyperLogLog
  GETBIT(3),
  SETBIT(4),
  BITCOUNT(-2),
  BITPOS(-3),
  BITFIELD(-2),
  BITFIELD_RO(-2),
  PFADD(-2),
  BITOP(-4, ALL_BUT_FIRST, ONE_SERVER),
  PFCOUNT(-2, ALL, ONE_SERVER),
  PFMERGE(-2, ALL, ONE_SERVER),

  // Hashes
  HDEL(-3),
  HEXISTS(3),
  HGET(3),
  HGETALL(2),
  HINCRBY(4),
  HINCRBYFLOAT(4),
  HKEYS(2),
  HLEN(2),
  HMGET(-3),
  HMSET(-4),
  HRANDFIELD(-2),
  HSCAN(-3),
  HSET(-4),
  HSETNX(4),
  HSTRLEN(3),
  HVALS(2),
  HEXPIRE(-6),
  HPEXPIRE(-6),
  HEXPIREAT(-6),
  HPEXPIREAT(-6),
  HTTL(-5),
  HPTTL(-5),
  HEXPIRETIME(-5),
  HPEXPIRETIME(-5),
  HPERSIST(-5),
  HGETEX(-5),
  HSETEX(-6),
  HGETDEL(-5),

  // Lists
  LINDEX(3),
  LINSERT(5),
  LLEN(2),
  LPOP(-2),
  LPOS(-3),
  LPUSH(-3),
  LPUSHX(-3),
  LRANGE(4),
  LREM(4),
  LSET(4),
  LTRIM(4),
  RPOP(-2),
  RPUSH(-3),
  RPUSHX(-3),
  LMOVE(5, FIRST_TWO, ONE_SERVER),
  RPOPLPUSH(3, FIRST_TWO, ONE_SERVER),
  LMPOP(-4, COUNTED, ONE_SERVER),

  // Sets
  SADD(-3),
  SCARD(2),
  SISMEMBER(3),
  SMEMBERS(2),
  SMISMEMBER(-3),
  SPOP(-2),
  SRANDMEMBER(-2),
  SREM(-3),
  SSCAN(-3),
  SMOVE(4, FIRST_TWO, ONE_SERVER),
  SDIFF(-2, ALL, ONE_SERVER),
  SDIFFSTORE(-3, ALL, ONE_SERVER),
  SINTER(-2, ALL, ONE_SERVER),
  SINTERSTORE(-3, ALL, ONE_SERVER),
  SUNION(-2, ALL, ONE_SERVER),
  SUNIONSTORE(-3, ALL, ONE_SERVER),
  SINTERCARD(-3, COUNTED, ONE_SERVER),

  // Sorted sets
  ZADD(-4),
  ZCARD(2),
  ZCOUNT(4),
  ZINCRBY(4),
  ZLEXCOUNT(4),
  ZMSCORE(-3),
  ZPOPMAX(-2),
  ZPOPMIN(-2),
  ZRANDMEMBER(-2),
  ZRANGE(-4),
  ZRANGEBYLEX(-4),
  ZRANGEBYSCORE(-4),
  ZRANK(-3),
  ZREM(-3),
  ZREMRANGEBYLEX(4),
  ZREMRANGEBYRANK(4),
  ZREMRANGEBYSCORE(4),
  ZREVRANGE(-4),
  ZREVRANGEBYLEX(-4),
  ZREVRANGEBYSCORE(-4),
  ZREVRANK(-3),
  ZSCAN(-3),
  ZSCORE(3),
  ZRANGESTORE(-5, FIRST_TWO, ONE_SERVER),
  ZDIFF(-3, COUNTED, ONE_SERVER),
  ZINTER(-3, COUNTED, ONE_SERVER),
  ZINTERCARD(-3, COUNTED, ONE_SERVER),
  ZMPOP(-4, COUNTED, ONE_SERVER),
  ZUNION(-3, COUNTED, ONE_SERVER),
  ZDIFFSTORE(-4, DESTINATION_COUNTED, ONE_SERVER),
  ZINTERSTORE(-4, DESTINATION_COUNTED, ONE_SERVER),
  ZUNIONSTORE(-4, DESTINATION_COUNTED, ONE_SERVER),

  // Places
  GEOADD(-5),
  GEODIST(-4),
  GEOHASH(-2),
  GEOPOS(-2),
  GEOSEARCH(-7),
  GEORADIUS_RO(-6),
  GEORADIUSBYMEMBER_RO(-5),
  GEORADIUS(-6, FIRST_AND_STORE, ONE_SERVER),
  GEORADIUSBYMEMBER(-5, FIRST_AND_STORE, ONE_SERVER),
  GEOSEARCHSTORE(-8, FIRST_TWO, ONE_SERVER),

  // Streams
  XACK(-4),
  XACKDEL(-6),
  XADD(-5),
  XAUTOCLAIM(-6),
  XCLAIM(-6),
  XDEL(-3),
  XDELEX(-5),
  XLEN(2),
  XPENDING(-3),
  XRANGE(-4),
  XREVRANGE(-4),
  XSETID(-3),
  XNACK(-7),
  XCFGSET(-2),
  XTRIM(-4),
  XGROUP(-2, SECOND, ONE_SERVER),
  XINFO(-2, SECOND, ONE_SERVER),
  XREAD(-4, STREAMS, ONE_SERVER),
  XREADGROUP(-7, STREAMS, ONE_SERVER),

  // Arrays
  ARCOUNT(2),
  ARDEL(-3),
  ARDELRANGE(-4),
  ARGET(3),
  ARGETRANGE(4),
  ARGREP(-6),
  ARINFO(-2),
  ARINSERT(-3),
  ARLASTITEMS(-3),
  ARLEN(2),
  ARMGET(-3),
  ARMSET(-4),
  ARNEXT(2),
  AROP(-5),
  ARRING(-4),
  ARSCAN(-4),
  ARSEEK(3),
  ARSET(-4),

  // Vector sets
  VADD(-5),
  VCARD(2),
  VDIM(2),
  VEMB(-3),
  VGETATTR(3),
  VINFO(2),
  VISMEMBER(3),
  VLINKS(-3),
  VRANDMEMBER(-2),
  VRANGE(-4),
  VREM(3),
  VSETATTR(4),
  VSIM(-4),

  // Scripts
  EVAL(-3, KeyPositions.SCRIPT, ONE_SERVER),
  EVALSHA(-3, KeyPositions.SCRIPT, ONE_SERVER),
  EVAL_RO(-3, KeyPositions.SCRIPT, ONE_SERVER),
  EVALSHA_RO(-3, KeyPositions.SCRIPT, ONE_SERVER),
  FCALL(-3, KeyPositions.SCRIPT, ONE_SERVER),
  FCALL_RO(-3, KeyPositions.SCRIPT, ONE_SERVER),
  SCRIPT(-2, NONE, Routing.EVERY_NOW_AND_LATER),
  FUNCTION(-2, NONE, Routing.EVERY_NOW_AND_LATER),

  // The whole database
  SCAN(-2, NONE, Routing.EACH_IN_TURN),
  KEYS(2, NONE, Routing.EVERY_KEYS),
  RANDOMKEY(1, NONE, Routing.NOT_ROUTED),
  DBSIZE(1, NONE, EVERY_SUM),
  FLUSHDB(-1, NONE, EVERY_ALL_OK),
  FLUSHALL(-1, NONE, EVERY_ALL_OK),

  // The connection
  PING(-1, NONE, LOCAL),
  ECHO(2, NONE, LOCAL),
  TIME(1, NONE, LOCAL),
  DEADLINE(2, NONE, LOCAL),
  AUTH(-2, NONE, LOCAL),
  HELLO(-1, NONE, LOCAL),
  SELECT(2, NONE, LOCAL),
  CLIENT(-2, NONE, LOCAL),
  INFO(-1, NONE, LOCAL),
  COMMAND(-1, NONE, LOCAL),
  RESET(1, NONE, LOCAL),
  WATCH(-2, ALL, ONE_SERVER),
  UNWATCH(1, NONE, LOCAL),
  MULTI(1, NONE, LOCAL),
  EXEC(1, NONE, LOCAL),
  DISCARD(1, NONE, LOCAL),
  QUIT(-1, NONE, LOCAL);

  private static final NameTable<RespCommand> NAMES =
      new NameTable<>(values(), /* ignoreCase= */ true);

  /** As Redis counts it: arguments with the name, and negative for "at least". */
  final int arity;

  final KeyPositions keys;
  final Routing routing;

  /** A command with one key. */
  RespCommand(int arity) {
    this(arity, FIRST, ONE_SERVER);
  }

  RespCommand(int arity, KeyPositions keys, Routing routing) {
    this.arity = arity;
    this.keys = keys;
    this.routing = routing;
  }

  static @Nullable RespCommand named(RespRequest request, int argument) {
    return named(request.bytes(), request.offset(argument), request.length(argument));
  }

  static @Nullable RespCommand named(byte[] bytes, int offset, int length) {
    return NAMES.find(bytes, offset, length);
  }

  public boolean hasKeys() {
    return keys != NONE;
  }

  /** The name as Redis writes it in errors. */
  public String lowerCaseName() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String wrongArity() {
    return "-ERR wrong number of arguments for '" + lowerCaseName() + "' command";
  }
}
