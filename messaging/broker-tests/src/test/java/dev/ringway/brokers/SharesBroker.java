package dev.ringway.brokers;

import dev.ringway.messaging.contract.OutageCases;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Marks a class whose tests share a broker. One that is tagged as an outage has it to itself. */
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(SharesBroker.Turns.class)
public @interface SharesBroker {
  /** The broker of the tests that do not get one as their argument. */
  BrokerKind[] value() default {};

  final class Turns implements InvocationInterceptor {
    private static final Map<BrokerKind, ReadWriteLock> USE = new ConcurrentHashMap<>();

    @Override
    public void interceptTestMethod(
        Invocation<Void> test, ReflectiveInvocationContext<Method> call, ExtensionContext context)
        throws Throwable {
      run(
          test,
          context.getRequiredTestClass().getAnnotation(SharesBroker.class).value()[0],
          context);
    }

    @Override
    public void interceptTestTemplateMethod(
        Invocation<Void> test, ReflectiveInvocationContext<Method> call, ExtensionContext context)
        throws Throwable {
      run(test, (BrokerKind) call.getArguments().get(0), context);
    }

    private static void run(Invocation<Void> test, BrokerKind kind, ExtensionContext context)
        throws Throwable {
      ReadWriteLock use = USE.computeIfAbsent(kind, first -> new ReentrantReadWriteLock());
      Lock turn = context.getTags().contains(OutageCases.TAG) ? use.writeLock() : use.readLock();
      turn.lock();
      try {
        test.proceed();
      } finally {
        turn.unlock();
      }
    }
  }
}
