package dev.ringway.protocol;

import java.util.List;
import java.util.Set;

/** Whether a command reads or writes data, by which clients choose a server and what to retry. */
final class RespFlags {
  private static final Set<String> READ_ONLY =
      words(
          """
          get strlen getrange substr mget lcs exists touch type ttl pttl expiretime pexpiretime
          dump sort_ro getbit bitcount bitpos bitfield_ro pfcount hexists hget hgetall hkeys hlen
          hmget hrandfield hscan hstrlen hvals lindex llen lpos lrange scard sismember smembers
          smismember srandmember sscan sdiff sinter sunion sintercard zcard zcount zlexcount zmscore
          zrandmember zrange zrangebylex zrangebyscore zrank zrevrange zrevrangebylex
          zrevrangebyscore zrevrank zscan zscore zdiff zinter zintercard zunion geodist geohash
          geopos geosearch georadius_ro georadiusbymember_ro eval_ro evalsha_ro scan keys randomkey
          dbsize digest httl hpttl hexpiretime hpexpiretime xlen xpending xrange xrevrange xread
          vcard vdim vemb vgetattr vinfo vismember vlinks vrandmember vrange vsim fcall_ro arcount
          arget argetrange argrep arinfo arlastitems arlen armget arnext arop arscan""");

  private static final Set<String> NEITHER =
      words("memory object xgroup xinfo watch eval evalsha fcall script function");

  private RespFlags() {}

  static List<String> of(RespCommand command) {
    String name = command.lowerCaseName();
    if (command.routing == Routing.LOCAL || NEITHER.contains(name)) {
      return List.of();
    }
    return List.of(READ_ONLY.contains(name) ? "readonly" : "write");
  }

  static Set<String> words(String text) {
    return Set.of(text.split("\\s", -1));
  }
}
