package dev.ringway.handover.survey;

import dev.ringway.protocol.Figures;
import dev.ringway.protocol.Reply;
import dev.ringway.ring.Server;
import java.util.List;
import java.util.regex.Pattern;

/** Inspects Redis, Valkey or a Ringway node. */
final class RespInspection implements Inspection {
  private static final String NO_CLIENT = Long.toString(Long.MAX_VALUE);
  private static final Pattern LACKING =
      Pattern.compile("^-NOPERM|unknown (sub)?command", Pattern.CASE_INSENSITIVE);

  private final Server server;
  private final Survey survey;
  private final RespAccess access;

  RespInspection(Server server, Survey survey) {
    this.server = server;
    this.survey = survey;
    access = new RespAccess(server, survey);
  }

  @Override
  public Profile profile() {
    Figures info = access.link().info();
    requireStandalone(info);
    requireCommands(info.isOfNode());
    return new Profile(
        server,
        softwareOf(info),
        info.isOfNode(),
        info.text("run_id"),
        access.occupantOf(survey.pool().database()),
        access.databases(),
        Profile.limit(info.isOfNode() ? largestItemOfNode() : largestItemOfRedis()),
        memoryOf(info));
  }

  private void requireStandalone(Figures info) {
    if (info.isOfRouter()) {
      throw Unfit.router(server);
    }
    if (info.number("cluster_enabled") == 1) {
      throw new Unfit(
          server.label() + " is in cluster mode", "Give a server that has 'cluster-enabled no'");
    }
    if (!info.text("role").equals("master")) {
      throw new Unfit(
          server.label() + " is a replica, or no data server",
          "Give its primary, or run REPLICAOF NO ONE on it");
    }
  }

  /** Tries each in a form that changes nothing, which also shows what an ACL denies. */
  private void requireCommands(boolean isNode) {
    String key = Inspection.scratchKey();
    require("SCAN", "0", "COUNT", "1");
    require("DUMP", key);
    require("RESTORE", key, "1", "no payload");
    require("CLIENT", "LIST");
    require("CLIENT", "KILL", "ID", NO_CLIENT);
    if (!isNode) {
      require("EVAL", "return 1", "0");
    }
  }

  private void require(String... command) {
    Reply reply = access.link().ask(command);
    if (reply.isError() && LACKING.matcher(reply.toString()).find()) {
      throw new Unfit(
          "%s does not allow %s, which moving keys needs".formatted(server.label(), command[0]),
          "Allow it in the server's ACL, and do not rename it");
    }
  }

  static String softwareOf(Figures info) {
    if (info.isOfNode()) {
      return "Ringway";
    }
    String valkey = info.text("valkey_version");
    return valkey.isEmpty() ? "Redis " + info.text("redis_version") : "Valkey " + valkey;
  }

  private static Profile.Memory memoryOf(Figures info) {
    boolean isLimited = info.number("maxmemory") > 0;
    return new Profile.Memory(
        Profile.limit(info.number(isLimited ? "maxmemory" : "total_system_memory")),
        info.number("used_memory"),
        info.number("used_memory_startup"),
        isLimited && !info.text("maxmemory_policy").equals("noeviction"),
        Profile.PinnedShare.of(info));
  }

  /** Returns 0 if CONFIG is denied, as hosted servers often have it. */
  private long largestItemOfRedis() {
    List<String> lines =
        access.link().ask("CONFIG", "GET", "proto-max-bulk-len").toString().lines().toList();
    String value = lines.get(lines.size() - 1);
    return value.matches("[0-9]{1,18}") ? Long.parseLong(value) : 0;
  }

  /** Returns 0 at a node's address for RESP alone. */
  private long largestItemOfNode() {
    try (TextLink link = survey.textLink(server)) {
      return link.stats("stats settings").number("item_size_max");
    } catch (AccessException e) {
      return 0;
    }
  }

  @Override
  public boolean holdsData() {
    return access.countKeys() > 0;
  }

  @Override
  public void take(Census census) {
    try (SizeSampler sampler = new SizeSampler(new RespAccess(server, survey), census)) {
      access.listKeys(sampler);
      sampler.finish();
    } catch (AccessException failure) {
      throw Unfit.cannotList(server, failure, "Try again when it answers");
    }
  }

  @Override
  public void close() {
    access.close();
  }
}
