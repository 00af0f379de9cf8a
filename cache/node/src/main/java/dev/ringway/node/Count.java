package dev.ringway.node;

import java.util.Locale;

/** What a node's threads count, under the names that memcached's {@code stats} has for it. */
enum Count {
  TOTAL_CONNECTIONS("total_connections_received"),
  TOTAL_REQUESTS("total_commands_processed"),
  BYTES_READ("total_net_input_bytes"),
  BYTES_WRITTEN("total_net_output_bytes"),
  GET_HITS("keyspace_hits"),
  GET_MISSES("keyspace_misses"),
  TOTAL_ITEMS("keyspace_writes"),
  CMD_SET,
  CMD_FLUSH,
  DELETE_HITS,
  DELETE_MISSES,
  INCR_HITS,
  INCR_MISSES,
  DECR_HITS,
  DECR_MISSES,
  CAS_HITS,
  CAS_MISSES,
  CAS_BADVAL,
  TOUCH_HITS,
  TOUCH_MISSES,
  STORE_TOO_LARGE;

  /** Empty for what is counted of memcached's commands alone. */
  final String redisName;

  Count() {
    this("");
  }

  Count(String redisName) {
    this.redisName = redisName;
  }

  String memcachedName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
