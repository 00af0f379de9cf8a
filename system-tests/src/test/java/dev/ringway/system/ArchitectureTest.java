package dev.ringway.system;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Dependencies point one way. */
@Execution(ExecutionMode.CONCURRENT)
class ArchitectureTest {
  /** Each module, and all that it may use beyond the JDK: modules, and libraries by package. */
  private static final Map<String, List<String>> USES =
      Map.ofEntries(
          uses("ring", "com.dynatrace.hash4j"),
          uses("store", "com.dynatrace.hash4j"),
          uses("balance", "ring", "com.dynatrace.hash4j"),
          uses("protocol", "io.netty.buffer"),
          uses("transport", "io.netty", "org.slf4j"),
          uses("node", "store", "protocol", "transport", "org.slf4j"),
          uses("pool", "ring", "protocol", "transport", "org.slf4j"),
          uses("insight", "store", "com.dynatrace.hash4j"),
          uses("router", "insight", "pool", "ring", "protocol", "transport", "org.slf4j"),
          uses(
              "cluster", "pool", "ring", "org.apache.curator", "org.apache.zookeeper", "org.slf4j"),
          uses(
              "handover",
              "router",
              "cluster",
              "pool",
              "ring",
              "protocol",
              "transport",
              "org.slf4j"),
          uses(
              "client",
              "pool",
              "cluster",
              "ring",
              "protocol",
              "transport",
              "dev.failsafe",
              "tools.jackson",
              "org.apache.commons.collections4",
              "com.dynatrace.hash4j",
              "com.github.benmanes.caffeine",
              "org.slf4j"),
          uses(
              "replicated",
              "dev.ringway.client.codec",
              "org.jgroups",
              "javax.crypto",
              "javax.security.auth.x500",
              "com.dynatrace.hash4j",
              "org.slf4j"),
          uses(
              "dns",
              "check",
              "balance",
              "transport",
              "org.xbill.DNS",
              "com.sun.jna",
              "com.dynatrace.hash4j",
              "org.slf4j"),
          uses("check", "balance", "transport", "io.netty", "org.slf4j"),
          uses("edge", "balance", "check", "store", "transport", "io.netty", "org.slf4j"),
          uses("l4", "check", "balance", "transport", "org.slf4j"),
          uses(
              "app",
              "client",
              "messaging",
              "l4",
              "dns",
              "edge",
              "check",
              "balance",
              "node",
              "router",
              "insight",
              "handover",
              "cluster",
              "store",
              "pool",
              "ring",
              "protocol",
              "transport",
              "picocli",
              "org.snakeyaml",
              "org.slf4j",
              "com.sun.management",
              "com.sun.net.httpserver",
              "com.fasterxml.jackson.annotation",
              "io.prometheus.metrics",
              "tools.jackson",
              "org.apache.zookeeper"),
          uses(
              "messaging",
              "dev.ringway.client.codec",
              "jakarta.jms",
              "org.apache.activemq",
              "org.apache.kafka",
              "com.rabbitmq",
              "io.netty.bootstrap",
              "io.netty.buffer",
              "io.netty.channel",
              "io.netty.util.concurrent",
              "io.netty.util.internal",
              "javax.sql",
              "org.slf4j"),
          uses("writebehind", "client", "messaging", "javax.sql", "org.slf4j"),
          uses(
              "spring",
              "client",
              "messaging",
              "node",
              "store",
              "transport",
              "org.springframework",
              "io.micrometer",
              "reactor.core",
              "reactor.util.context",
              "org.reactivestreams",
              "tools.jackson",
              "com.fasterxml.jackson.annotation",
              "javax.sql",
              "org.apache.commons.logging",
              "org.slf4j"),
          uses(
              "session",
              "client",
              "replicated",
              "spring",
              "jakarta.servlet",
              "org.springframework",
              "com.google.crypto.tink",
              "com.github.benmanes.caffeine",
              "io.micrometer",
              "org.slf4j"),
          uses("testkit", "org.awaitility", "org.opentest4j", "org.junit", "org.assertj"));

  private static final JavaClasses RINGWAY =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.ringway");

  private static Map.Entry<String, List<String>> uses(String module, String... allowed) {
    return Map.entry(module, List.of(allowed));
  }

  static Set<String> modules() {
    return USES.keySet();
  }

  @ParameterizedTest
  @MethodSource("modules")
  void aModuleUsesOnlyWhatTheTableAllows(String module) {
    List<String> allowed =
        new ArrayList<>(List.of(packageOf(module), "java..", "javax.net..", "org.jspecify.."));
    USES.get(module).forEach(used -> allowed.add(packageOf(used)));
    classes()
        .that()
        .resideInAPackage(packageOf(module))
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(allowed.toArray(String[]::new))
        .check(RINGWAY);
  }

  @Test
  void everyModuleIsInTheTable() {
    assertThat(RINGWAY.stream().map(type -> type.getPackageName().split("\\.", -1)[2]).distinct())
        .containsExactlyInAnyOrderElementsOf(modules());
  }

  @Test
  void ringAndStoreDoNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAnyPackage(packageOf("ring"), packageOf("store"))
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(
                    "java.io..",
                    "java.net..",
                    "java.nio.channels..",
                    "java.nio.file..",
                    "java.util.logging..")
                .and(not(belongToAnyOf(URLEncoder.class, URLDecoder.class))))
        .check(RINGWAY);
  }

  private static String packageOf(String moduleOrLibrary) {
    return (USES.containsKey(moduleOrLibrary) ? "dev.ringway." : "") + moduleOrLibrary + "..";
  }
}
