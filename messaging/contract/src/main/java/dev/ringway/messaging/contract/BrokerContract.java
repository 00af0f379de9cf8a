package dev.ringway.messaging.contract;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * What holds on every broker. A subclass starts one broker for all its tests, and adds {@link
 * OutageCases} and {@link ConnectionCases} if the broker can be stopped or reached through a proxy.
 */
@Execution(ExecutionMode.CONCURRENT)
@SuppressWarnings("this-escape") // The rig asks for the URL only once a test runs.
public abstract class BrokerContract
    implements QueueCases, OrderCases, TopicCases, ResultCases, FailureCases, LimitCases {
  private static final Map<Class<?>, ReadWriteLock> BROKER_USE = new ConcurrentHashMap<>();

  private final Rig rig = new Rig(this::url);
  private Lock use = brokerUse().readLock();

  protected abstract String url();

  @Override
  public final Rig rig() {
    return rig;
  }

  @BeforeEach
  final void shareTheBrokerUnlessStoppingIt(TestInfo test) {
    if (test.getTags().contains(OutageCases.TAG)) {
      use = brokerUse().writeLock();
    }
    use.lock();
  }

  @AfterEach
  final void closeEverything() {
    try {
      rig.close();
    } finally {
      use.unlock();
    }
  }

  private ReadWriteLock brokerUse() {
    return BROKER_USE.computeIfAbsent(getClass(), type -> new ReentrantReadWriteLock());
  }
}
