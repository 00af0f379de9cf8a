package dev.ringway.spring.messaging;

import dev.ringway.messaging.MessageConsumer;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.spi.Daemons;
import dev.ringway.spring.WrongSetting;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.annotation.AnnotatedElementUtils;

/** Finds the annotated methods, and runs them for as long as the application does. */
final class Listeners implements SmartInitializingSingleton, SmartLifecycle {
  private static final Log LOG = LogFactory.getLog(Listeners.class);
  private static final Duration RETRY_PAUSE = Duration.ofSeconds(2);

  /** Before the web server, so that subscriptions exist when its first request publishes. */
  private static final int PHASE = DEFAULT_PHASE - 4096;

  private final ConfigurableListableBeanFactory beans;
  private final boolean isBrokerRequired;
  private final Map<Listener, Method> all = new LinkedHashMap<>();
  private final Map<Listener, MessageConsumer> started = new ConcurrentHashMap<>();
  private volatile boolean isRunning;

  Listeners(ConfigurableListableBeanFactory beans, boolean isBrokerRequired) {
    this.beans = beans;
    this.isBrokerRequired = isBrokerRequired;
  }

  @Override
  public void afterSingletonsInstantiated() {
    for (String name : beans.getBeanNamesForType(Object.class)) {
      Class<?> type = AutoProxyUtils.determineTargetClass(beans, name);
      if (type != null && mayHaveListeners(type) && !ScopedProxyUtils.isScopedTarget(name)) {
        MethodIntrospector.MetadataLookup<RingwayListener> annotation =
            method -> AnnotatedElementUtils.findMergedAnnotation(method, RingwayListener.class);
        MethodIntrospector.selectMethods(type, annotation)
            .forEach((method, settings) -> add(name, type, method, settings));
      }
    }
  }

  private static boolean mayHaveListeners(Class<?> type) {
    return !type.getName().startsWith("org.springframework.");
  }

  private void add(String bean, Class<?> type, Method method, RingwayListener settings) {
    Messaging messaging = beans.getBeanProvider(Messaging.class).getIfAvailable();
    if (messaging == null) {
      throw new WrongSetting(
          "messaging.url",
          "%s.%s is a listener, and no broker is named; set it, for a start to embedded:ringway-data"
              .formatted(type.getSimpleName(), method.getName()));
    }
    try {
      all.put(new Listener(beans, messaging, beans.getBean(bean), type, method, settings), method);
    } catch (IllegalArgumentException | IllegalStateException | NoSuchBeanDefinitionException e) {
      throw new WrongListener(method, e);
    }
  }

  @Override
  public synchronized void start() {
    isRunning = true;
    try {
      startMissing();
    } catch (MessagingException down) {
      if (isBrokerRequired) {
        throw new WrongSetting("messaging.url", down.getMessage());
      }
      LOG.warn("The listeners will start when the broker answers: " + down.getMessage());
      retryLater();
    }
  }

  /** The ping fails in silence, where a consumer would log each try. */
  private void startMissing() {
    if (isRunning && (isBrokerRequired || !all.isEmpty())) {
      beans.getBeanProvider(Messaging.class).ifAvailable(it -> it.admin().ping());
    }
    all.forEach(
        (listener, method) -> {
          try {
            if (isRunning && !started.containsKey(listener)) {
              started.put(listener, listener.start());
            }
          } catch (IllegalArgumentException refusal) {
            throw new WrongListener(method, refusal);
          }
        });
  }

  private void retryLater() {
    CompletableFuture.delayedExecutor(
            RETRY_PAUSE.toMillis(), TimeUnit.MILLISECONDS, Listeners::inThread)
        .execute(this::retry);
  }

  private synchronized void retry() {
    try {
      startMissing();
    } catch (MessagingException stillDown) {
      retryLater();
    }
  }

  /** Returns the queues and subscriptions of the listeners that wait for the broker. */
  List<String> notStarted() {
    return isRunning
        ? all.keySet().stream().filter(it -> !started.containsKey(it)).map(it -> it.source).toList()
        : List.of();
  }

  /** Stops all at once, so that none takes new messages while another is waited for. */
  @Override
  public void stop() {
    isRunning = false;
    synchronized (this) {
      started.values().stream()
          .map(consumer -> CompletableFuture.runAsync(consumer::close, Listeners::inThread))
          .toList()
          .forEach(CompletableFuture::join);
      started.clear();
    }
  }

  private static void inThread(Runnable work) {
    Daemons.named("ringway-listeners").newThread(work).start();
  }

  @Override
  public boolean isRunning() {
    return isRunning;
  }

  @Override
  public int getPhase() {
    return PHASE;
  }
}
