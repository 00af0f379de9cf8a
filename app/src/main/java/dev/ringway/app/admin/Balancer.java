package dev.ringway.app.admin;

import dev.ringway.check.WatchedGroups;
import java.util.List;
import java.util.Map;

/** A running DNS server or kernel balancer, as the process and its admin API see it. */
public interface Balancer extends AutoCloseable {
  WatchedGroups groups();

  /** Where clients reach it. */
  List<String> listeners();

  Map<String, Long> figures();

  /** Reads its files again. If it throws, with the cause and the fix, nothing has changed. */
  void reload();

  @Override
  void close();
}
