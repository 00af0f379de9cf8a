package dev.ringway.handover.survey;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.pool.Marker;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Members;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.View;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds out whether servers of different versions read each other's DUMP payloads. Only a trial
 * tells, since Redis and Valkey number their formats apart.
 */
final class DumpTrial {
  private static final Pattern REJECTED = Pattern.compile("payload version|Bad data format");

  /** So that even small shares show, in rings of a few hundred servers. */
  private static final int MADE_UP_KEYS = 100_000;

  private final Survey survey;
  private final List<String> warnings;
  private final Set<List<String>> tried = new HashSet<>();

  DumpTrial(Survey survey, List<String> warnings) {
    this.survey = survey;
    this.warnings = warnings;
  }

  /** Tries each way that keys take now, or that keys written during the change could take. */
  void run(View moving, Map<String, Profile> profiles, List<Tally> tallies) {
    tallies.forEach(tally -> check(tally.from(), tally.to()));
    for (int i = 0; i < MADE_UP_KEYS; i++) {
      byte[] key = ("key:" + i).getBytes(US_ASCII);
      int source = moving.sourceOf(key, 0, key.length);
      if (source != View.NOBODY) {
        Profile from = profiles.get(moving.addressOf(source));
        Profile to = profiles.get(moving.addressOf(moving.ownerOf(key, 0, key.length)));
        if (from != null && to != null) {
          check(from, to);
        }
      }
    }
  }

  /** Throws if keys that have moved could not go back. A silent server is no obstacle. */
  void requireWayBack(RingState moving) {
    Collection<Profile> readers = oneOfEachVersion(moving.source());
    for (Profile writer : oneOfEachVersion(moving.destination())) {
      for (Profile reader : readers) {
        if (!reader.software().equals(writer.software()) && rejects(reader, writer)) {
          throw new Unfit(
              rejection(reader, writer) + ", so keys could not go back", "Let the change end");
        }
      }
    }
  }

  private Collection<Profile> oneOfEachVersion(Members members) {
    Map<String, Profile> versions = new HashMap<>();
    for (Optional<Profile> answer : Parallel.onEach(members.servers(), this::profileIfAnswering)) {
      answer.ifPresent(profile -> versions.putIfAbsent(profile.software(), profile));
    }
    return versions.values();
  }

  private Optional<Profile> profileIfAnswering(Server server) {
    try (Inspection inspection = Inspection.open(survey, server)) {
      return Optional.of(inspection.profile());
    } catch (AccessException | Unfit unusable) {
      return Optional.empty();
    }
  }

  private void check(Profile from, Profile to) {
    if (from.software().equals(to.software())
        || !tried.add(List.of(from.software(), to.software()))) {
      return;
    }
    if (rejects(to, from)) {
      throw new Unfit(
          rejection(to, from), "Run %s on %s too".formatted(from.software(), to.label()));
    }
    if (rejects(from, to)) {
      warnings.add(
          rejection(from, to) + ", so this change cannot be aborted once keys have moved.");
    }
  }

  private static String rejection(Profile reader, Profile writer) {
    return "%s (%s) rejects the DUMP format of %s (%s)"
        .formatted(reader.label(), reader.software(), writer.label(), writer.software());
  }

  private boolean rejects(Profile reader, Profile writer) {
    Optional<byte[]> payload = Parallel.on(writer.server(), this::payloadOf);
    String reply =
        payload.map(bytes -> Parallel.on(reader.server(), at -> restore(at, bytes))).orElse("");
    boolean rejected = REJECTED.matcher(reply).find();
    if (!rejected && !reply.equals("+OK")) {
      warnings.add(
          "Whether %s reads the DUMP format of %s is unknown, since one of them refuses writes."
              .formatted(reader.label(), writer.label()));
    }
    return rejected;
  }

  /** Prefers the marker, which takes no write: a full server refuses those. */
  private Optional<byte[]> payloadOf(Server server) {
    try (RespLink link = new RespLink(server, survey.pool(), survey.loop())) {
      byte[] payload = RespLink.bytesOf(link.call("DUMP", Marker.KEY));
      if (payload == null) {
        String key = Inspection.scratchKey();
        link.ask("SET", key, "x", "EX", "60");
        payload = RespLink.bytesOf(link.call("DUMP", key));
        link.ask("DEL", key);
      }
      return Optional.ofNullable(payload);
    }
  }

  private String restore(Server server, byte[] payload) {
    try (RespLink link = new RespLink(server, survey.pool(), survey.loop())) {
      String key = Inspection.scratchKey();
      Output out = new Output();
      Resp.array(out, 4);
      Stream.of("RESTORE", key, "1").forEach(word -> Resp.bulk(out, word));
      Resp.bulk(out, payload, 0, payload.length);
      link.send(out);
      String reply = link.read().toString();
      link.ask("DEL", key);
      return reply;
    }
  }
}
