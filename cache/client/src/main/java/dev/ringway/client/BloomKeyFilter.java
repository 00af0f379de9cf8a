package dev.ringway.client;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import java.security.SecureRandom;
import java.util.function.Function;
import org.apache.commons.collections4.bloomfilter.EnhancedDoubleHasher;
import org.apache.commons.collections4.bloomfilter.Hasher;
import org.apache.commons.collections4.bloomfilter.Shape;
import org.apache.commons.collections4.bloomfilter.SimpleBloomFilter;

/** The seed is random, so that nobody can work out which absent keys pass. */
final class BloomKeyFilter<K> implements KeyFilter<K> {
  private final Hasher128 hash = Hashing.xxh3_128(new SecureRandom().nextLong());
  private final Function<? super K, String> keyText;
  private final SimpleBloomFilter bits;

  BloomKeyFilter(int expectedKeys, double falsePositives, Function<? super K, String> keyText) {
    this.keyText = keyText;
    bits = new SimpleBloomFilter(Shape.fromNP(expectedKeys, falsePositives));
  }

  @Override
  public synchronized boolean mightExist(K key) {
    return bits.contains(positionsOf(key));
  }

  @Override
  public synchronized void add(K key) {
    bits.merge(positionsOf(key));
  }

  private Hasher positionsOf(K key) {
    HashValue128 value = hash.hashCharsTo128Bits(keyText.apply(key));
    return new EnhancedDoubleHasher(
        value.getMostSignificantBits(), value.getLeastSignificantBits());
  }
}
