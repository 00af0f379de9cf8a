package dev.ringway.router;

import dev.ringway.pool.Pool;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import dev.ringway.protocol.RespVersion;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.View;
import dev.ringway.router.SideLinks.Answer;
import dev.ringway.transport.Loop;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * SCRIPT and FUNCTION, which every server must hear, also one that joins later. Redis cannot list
 * its scripts, so those that came through this router are remembered. Functions are copied from
 * another server. Confined to one loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // the futures of SideLinks never fail
final class Scripts {
  private static final Logger LOG = LoggerFactory.getLogger(Scripts.class);
  private static final int REMEMBERED_BYTES = 16 << 20;
  private static final int BYTES_PER_SCRIPT = 256;

  private final Pool pool;
  private final Loop loop;
  private final SideLinks links;
  private final Runnable listener;

  /** SCRIPT LOAD requests by their script, the longest unused first. */
  private final Map<ByteBuffer, RespRequest> loads = new LinkedHashMap<>();

  private long rememberedBytes;
  private View view;

  Scripts(Pool pool, Loop loop) {
    this.pool = pool;
    this.loop = loop;
    links = new SideLinks(pool, loop);
    view = pool.membership().lease().view();
    listener = () -> loop.execute(this::followRing);
    pool.membership().onChange(listener);
  }

  /** Answers on the caller's loop. The request has bytes of its own. */
  void answer(RespRequest request, RespVersion version, Loop callers, Call call) {
    loop.execute(() -> run(request, version).thenAcceptAsync(call::answer, callers));
  }

  private CompletableFuture<Message> run(RespRequest request, RespVersion version) {
    followRing();
    Function<List<Answer>, Message> join;
    switch (request.command() + " " + request.quote(1).toUpperCase(Locale.ROOT)) {
      case "SCRIPT LOAD" -> {
        // Before the answer, so that a server which joins meanwhile gets it too.
        remember(request);
        join = answers -> forgetIfRefused(request, anyServers(answers));
      }
      case "SCRIPT FLUSH" -> join = answers -> forgetAllUnlessRefused(everyServers(answers));
      case "SCRIPT EXISTS" -> join = Scripts::existEverywhere;
      case "FUNCTION LIST", "FUNCTION DUMP" -> join = Scripts::anyServers;
      case "FUNCTION LOAD", "FUNCTION DELETE", "FUNCTION FLUSH", "FUNCTION RESTORE" ->
          join = Scripts::everyServers;
      default -> {
        return CompletableFuture.completedFuture(
            out ->
                Protocol.RESP.writeError(
                    out, "a router does not pass this subcommand on; send it to a server"));
      }
    }
    return askAll(view.state().inUse(), version, request).thenApply(join);
  }

  private CompletableFuture<List<Answer>> askAll(
      List<String> addresses, RespVersion version, Message request) {
    List<CompletableFuture<Answer>> answers =
        addresses.stream()
            .map(address -> links.ask(view.serverAt(address), version, request))
            .toList();
    return CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
        .thenApply(done -> answers.stream().map(CompletableFuture::join).toList());
  }

  private static Reply everyServers(List<Answer> answers) {
    return answers.stream()
        .map(Answer::reply)
        .filter(Reply::isError)
        .findFirst()
        .orElse(answers.get(0).reply());
  }

  /** A server that is down must not keep scripts from the others. It will answer NOSCRIPT. */
  private static Reply anyServers(List<Answer> answers) {
    List<Answer> heard = answers.stream().filter(Answer::isFromServer).toList();
    return everyServers(heard.isEmpty() ? answers : heard);
  }

  private static Message existEverywhere(List<Answer> answers) {
    Reply one = anyServers(answers);
    if (one.isError()) {
      return one;
    }
    return out -> {
      Resp.array(out, one.elements());
      for (int i = 0; i < one.elements(); i++) {
        int script = i;
        boolean exists =
            answers.stream()
                .filter(Answer::isFromServer)
                .allMatch(answer -> answer.reply().respElement(script).integer() == 1);
        Resp.integer(out, exists ? 1 : 0);
      }
    };
  }

  private void remember(RespRequest load) {
    if (load.arguments() != 3 || load.length(2) > REMEMBERED_BYTES / 2) {
      return;
    }
    ByteBuffer script = scriptIn(load);
    forget(script);
    loads.put(script, load);
    rememberedBytes += script.remaining() + BYTES_PER_SCRIPT;
    while (rememberedBytes > REMEMBERED_BYTES) {
      forget(loads.keySet().iterator().next());
    }
  }

  private Reply forgetIfRefused(RespRequest load, Reply reply) {
    if (reply.isError() && load.arguments() == 3) {
      forget(scriptIn(load));
    }
    return reply;
  }

  private Reply forgetAllUnlessRefused(Reply reply) {
    if (!reply.isError()) {
      loads.clear();
      rememberedBytes = 0;
    }
    return reply;
  }

  private static ByteBuffer scriptIn(RespRequest load) {
    return ByteBuffer.wrap(load.bytes(), load.offset(2), load.length(2));
  }

  private void forget(ByteBuffer script) {
    if (loads.remove(script) != null) {
      rememberedBytes -= script.remaining() + BYTES_PER_SCRIPT;
    }
  }

  private void followRing() {
    View before = view;
    view = pool.membership().lease().view();
    if (view == before) {
      return;
    }
    List<String> inUse = view.state().inUse();
    links.keepOnly(inUse);
    List<String> newcomers = inUse.stream().filter(address -> !before.uses(address)).toList();
    if (!newcomers.isEmpty() && pool.settings().backend().isRedis()) {
      loads.values().forEach(load -> askAll(newcomers, RespVersion.RESP2, load));
      inUse.stream()
          .filter(before::uses)
          .findFirst()
          .ifPresent(source -> copyFunctions(source, newcomers));
    }
  }

  private void copyFunctions(String source, List<String> newcomers) {
    List<Server> targets = newcomers.stream().map(view::serverAt).toList();
    Server from = view.serverAt(source);
    links
        .ask(from, RespVersion.RESP2, out -> Resp.command(out, "FUNCTION", "LIST"))
        .thenAccept(
            list -> {
              if (list.reply().elements() > 0) {
                links
                    .ask(from, RespVersion.RESP2, out -> Resp.command(out, "FUNCTION", "DUMP"))
                    .thenAccept(
                        dump -> targets.forEach(target -> restoreFunctions(dump.reply(), target)));
              }
            });
  }

  private void restoreFunctions(Reply dump, Server target) {
    Message restore =
        out -> {
          Resp.array(out, 4);
          Resp.bulks(out, "FUNCTION", "RESTORE");
          dump.writeTo(out);
          Resp.bulk(out, "REPLACE");
        };
    (dump.isError()
            ? CompletableFuture.completedFuture(dump)
            : links.ask(target, RespVersion.RESP2, restore).thenApply(Answer::reply))
        .thenAccept(
            reply -> {
              if (reply.isError()) {
                LOG.warn(
                    "The functions of pool '{}' did not reach {} ({}); load them again",
                    pool.settings().name(),
                    target.label(),
                    reply);
              }
            });
  }

  void close() {
    pool.membership().removeListener(listener);
    loop.execute(() -> links.keepOnly(List.of()));
  }
}
