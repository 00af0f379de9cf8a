package dev.ringway.client;

import dev.ringway.client.codec.Codecs;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs its subclass's tests on three servers of each kind, with two clients that share nothing. */
@ParameterizedClass
@EnumSource(Rig.Kind.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(600)
abstract class Contract {
  @Parameter Rig.Kind kind;

  Rig rig;
  RingwayClient here;
  RingwayClient there;
  String name;

  private int caches;

  @BeforeParameterizedClassInvocation
  void startServers(Rig.Kind of) {
    rig = new Rig(of, 3);
    here = rig.client();
    there = rig.client();
  }

  @AfterParameterizedClassInvocation
  void stopServers() throws Exception {
    if (rig != null) {
      rig.close();
    }
  }

  @BeforeEach
  void nameTheCache() {
    name = "cache" + caches++;
  }

  CacheBuilder<Object, String> on(RingwayClient client) {
    return client.cache(name, Codecs.text()).loadTimeout(Rig.PATIENT.multipliedBy(2));
  }

  void evict(String key) {
    String serverKey = Rig.serverKey(name, key);
    rig.ownerOf(serverKey).delete(serverKey);
  }

  static List<String> keys(int count) {
    return IntStream.range(0, count).mapToObj(i -> "key" + i).toList();
  }

  static Map<String, String> valuesOf(Collection<String> keys) {
    return keys.stream().collect(Collectors.toMap(key -> key, key -> "of " + key));
  }
}
