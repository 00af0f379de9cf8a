package dev.ringway.session.boot;

import static java.util.Objects.requireNonNullElse;

import dev.ringway.replicated.MemberBuilder;
import dev.ringway.replicated.ReplicatedMember;
import dev.ringway.replicated.ReplicationException;
import dev.ringway.session.store.LocalStore;
import dev.ringway.spring.WrongSetting;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.unit.DataSize;

/** Joins the other servers before the application takes requests. Its own member wins. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(ReplicatedMember.class)
@ConditionalOnProperty(name = "ringway.session.store", havingValue = "replicated")
final class ReplicatedConfiguration {
  private static final String PREFIX = "session.replicated";

  @Bean
  @ConditionalOnMissingBean
  ReplicatedMember ringwayReplicatedMember(SessionProperties session) {
    ReplicatedProperties properties = session.replicated();
    MemberBuilder builder = ReplicatedMember.builder();
    DataSize memory =
        requireNonNullElse(session.maxMemory(), DataSize.ofBytes(LocalStore.defaultBytes()));
    WrongSetting.check("session.max-memory", memory.toBytes(), builder::maxBytes);
    WrongSetting.check(PREFIX + ".listen", properties.listen(), builder::listen);
    WrongSetting.check(
        PREFIX + ".members", properties.members().toArray(String[]::new), builder::members);
    WrongSetting.check(
        PREFIX + ".secret", requireNonNullElse(properties.secret(), ""), builder::secret);
    WrongSetting.check(PREFIX + ".timeout", properties.timeout(), builder::timeout);
    WrongSetting.check(
        PREFIX + ".failure-timeout", properties.failureTimeout(), builder::failureTimeout);
    try {
      return builder.join();
    } catch (ReplicationException | IllegalStateException refusal) {
      throw new WrongSetting(PREFIX, refusal.getMessage());
    }
  }
}
