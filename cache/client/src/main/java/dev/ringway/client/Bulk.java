package dev.ringway.client;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The keys of one call, in its order, each with its read and what was found for it. */
final class Bulk<K, V> {
  private final List<K> keys;
  private final List<@Nullable Read<K>> reads;
  private final List<@Nullable Cached<V>> hits;

  Bulk(Collection<? extends K> keys) {
    this.keys = new ArrayList<>(keys);
    reads = new ArrayList<>(Collections.nCopies(this.keys.size(), null));
    hits = new ArrayList<>(Collections.nCopies(this.keys.size(), null));
  }

  int size() {
    return keys.size();
  }

  K key(int index) {
    return keys.get(index);
  }

  @Nullable Read<K> read(int index) {
    return reads.get(index);
  }

  void mustRead(int index, Read<K> read) {
    reads.set(index, read);
  }

  void found(int index, @Nullable Cached<V> hit) {
    hits.set(index, hit);
  }

  Step[] steps() {
    List<Step> steps = new ArrayList<>(reads);
    steps.removeIf(Objects::isNull);
    return steps.toArray(new Step[0]);
  }

  /** Returns the keys that have a value, among the hits or else in {@code loaded}. */
  Map<K, V> values(Map<K, Cached<V>> loaded) {
    Map<K, V> values = new LinkedHashMap<>(2 * keys.size());
    for (int i = 0; i < keys.size(); i++) {
      Cached<V> answer = hits.get(i) != null ? hits.get(i) : loaded.get(keys.get(i));
      V value = answer == null ? null : answer.value();
      if (value != null) {
        values.put(keys.get(i), value);
      }
    }
    return values;
  }
}
