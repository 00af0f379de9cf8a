package dev.ringway.spring;

import dev.ringway.client.RingwayClient;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.cache.CacheManager;
import org.springframework.cache.interceptor.CacheAspectSupport;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.util.ClassUtils;

/** Makes a client, and under {@code @EnableCaching} a cache manager. An application's own win. */
@AutoConfiguration(
    beforeName = "org.springframework.boot.cache.autoconfigure.CacheAutoConfiguration")
@EnableConfigurationProperties(RingwayProperties.class)
public final class RingwayAutoConfiguration {
  RingwayAutoConfiguration(RingwayProperties properties, ConfigurableListableBeanFactory beans) {
    if (!properties.session().isEmpty()
        && !ClassUtils.isPresent("dev.ringway.session.SessionFilter", beans.getBeanClassLoader())) {
      throw new WrongSetting(
          "session",
          "sessions are not on the class path; add the dependency dev.ringway:ringway-session");
    }
  }

  @Bean
  @ConditionalOnBooleanProperty("ringway.embedded")
  EmbeddedNode ringwayEmbeddedNode(ConfigurableListableBeanFactory beans) {
    if (!ClassUtils.isPresent("dev.ringway.node.Node", beans.getBeanClassLoader())) {
      throw new WrongSetting(
          "embedded",
          "the node is not on the class path; add the dependency dev.ringway:ringway-node, in test scope");
    }
    return new EmbeddedNode();
  }

  @Bean
  @ConditionalOnMissingBean
  @Conditional(ServersAreNamed.class)
  RingwayClient ringwayClient(
      RingwayProperties properties,
      ObjectProvider<EmbeddedNode> embedded,
      ObjectProvider<RingwayCustomizer> customizers) {
    EmbeddedNode node = embedded.getIfAvailable();
    return new ClientSetup(properties)
        .connect(
            node == null ? null : node.address(),
            builder -> customizers.orderedStream().forEach(each -> each.customizeClient(builder)));
  }

  @Bean
  @ConditionalOnBean(RingwayClient.class)
  WarmUpWait ringwayWarmUpWait(RingwayClient client, RingwayProperties properties) {
    return new WarmUpWait(client, properties.warmUpTimeout());
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnBean(CacheAspectSupport.class)
  @ConditionalOnMissingBean(CacheManager.class)
  @Conditional(NoOtherCacheIsChosen.class)
  static class Caches {
    @Bean
    static RingwayCacheInterceptor.Installer ringwayCacheInterceptorInstaller(
        ConfigurableListableBeanFactory beans) {
      return new RingwayCacheInterceptor.Installer(beans);
    }

    @Bean
    @ConditionalOnClass(name = "org.springframework.transaction.TransactionExecutionListener")
    static BeanPostProcessor ringwayTransactionStarts() {
      return new TransactionStarts();
    }

    @Bean
    RingwayCacheManager cacheManager(
        ObjectProvider<RingwayClient> clients,
        RingwayProperties properties,
        ObjectProvider<RingwayCustomizer> customizers,
        ConfigurableListableBeanFactory beans) {
      RingwayClient client = clients.getIfAvailable();
      if (client == null) {
        throw new WrongSetting(
            "servers",
            "no servers are named; list them as host:port, or set ringway.zookeeper, or in a test ringway.embedded=true");
      }
      List<String> allowed = new ArrayList<>(properties.allowedPackages());
      if (AutoConfigurationPackages.has(beans)) {
        allowed.addAll(AutoConfigurationPackages.get(beans));
      }
      ValueJson json =
          new ValueJson(
              allowed,
              beans.getBeanClassLoader(),
              builder -> customizers.orderedStream().forEach(each -> each.customizeJson(builder)));
      return new RingwayCacheManager(client, properties, json);
    }
  }

  static final class ServersAreNamed implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      Binder binder = Binder.get(context.getEnvironment());
      return binder.bind("ringway.servers", String[].class).isBound()
          || binder.bind("ringway.zookeeper", String.class).isBound()
          || context.getEnvironment().getProperty("ringway.embedded", "").equalsIgnoreCase("true");
    }
  }

  /** Leaves {@code spring.cache.type=none} and its kin to Spring Boot. */
  static final class NoOtherCacheIsChosen implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      return !context.getEnvironment().containsProperty("spring.cache.type");
    }
  }
}
