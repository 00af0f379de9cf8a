package dev.ringway.replicated;

import dev.ringway.replicated.Message.Chunk;
import dev.ringway.replicated.Message.Copy;
import dev.ringway.replicated.Message.Fetch;
import dev.ringway.replicated.Message.Next;
import dev.ringway.replicated.Message.Summary;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import org.jgroups.Address;

/**
 * The coordinator's work at the start of a view: it merges the other members' tables into its own,
 * one at a time, and has them all copy the result. A join, a crash and the end of a partition
 * differ only in how many buckets that takes.
 *
 * <p>Nobody writes meanwhile, so a joiner misses nothing. A table changes only after the last chunk
 * of a transfer, so a view that ends early leaves each in step with its history.
 */
final class Sync {
  private final Table table;
  private final List<Address> others;
  private final Outbox outbox;
  private final Map<Address, Summary> summaries = new LinkedHashMap<>();
  private final Queue<Address> unmerged = new ArrayDeque<>();
  private final List<Entry> fetched = new ArrayList<>();
  private final Map<Address, Chunks> copying = new HashMap<>();
  private BitSet fetching = new BitSet();

  Sync(Table table, List<Address> others, Outbox outbox) {
    this.table = table;
    this.others = others;
    this.outbox = outbox;
  }

  boolean isDone() {
    return summaries.size() == others.size() && unmerged.isEmpty() && copying.isEmpty();
  }

  Collection<Summary> summaries() {
    return summaries.values();
  }

  void receive(Address sender, Message message) {
    if (message instanceof Summary summary) {
      summarized(sender, summary);
    } else if (message instanceof Chunk chunk) {
      fetched(sender, chunk);
    } else if (message instanceof Next) {
      confirmed(sender);
    }
  }

  private void summarized(Address member, Summary summary) {
    if (summaries.values().stream().noneMatch(other -> holdTheSame(summary, other))) {
      unmerged.add(member);
    }
    summaries.put(member, summary);
    if (summaries.size() == others.size()) {
      fetchNext();
    }
  }

  private static boolean holdTheSame(Summary one, Summary other) {
    return one.history().equals(other.history()) && one.fingerprints().equals(other.fingerprints());
  }

  private void fetchNext() {
    Address member = unmerged.peek();
    if (member == null) {
      startCopies();
    } else {
      fetching = table.bucketsThatDiffer(summaryOf(member).fingerprints());
      outbox.send(member, new Fetch(fetching));
    }
  }

  private void fetched(Address member, Chunk chunk) {
    fetched.addAll(chunk.entries());
    if (chunk.isLast()) {
      table.merge(fetching, fetched, summaryOf(member).history());
      fetched.clear();
      unmerged.remove();
      fetchNext();
    } else {
      outbox.send(member, new Next());
    }
  }

  private void startCopies() {
    table.history().trimTo(History.MAX_WRITERS);
    History.Snapshot history = table.history().snapshot();
    for (Address member : others) {
      BitSet differing = table.bucketsThatDiffer(summaryOf(member).fingerprints());
      Chunks chunks = new Chunks(table.entriesIn(differing));
      copying.put(member, chunks);
      outbox.send(member, new Copy(differing, history));
      outbox.send(member, chunks.next());
    }
  }

  private void confirmed(Address member) {
    Chunks chunks = Objects.requireNonNull(copying.get(member));
    if (chunks.hasNext()) {
      outbox.send(member, chunks.next());
    } else {
      copying.remove(member);
    }
  }

  private Summary summaryOf(Address member) {
    return Objects.requireNonNull(summaries.get(member));
  }
}
