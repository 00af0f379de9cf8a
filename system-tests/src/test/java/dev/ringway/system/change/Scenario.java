package dev.ringway.system.change;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Marks a test that has its lane's cluster to itself. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Execution(ExecutionMode.SAME_THREAD)
@interface Scenario {
  /** Names the kinds of server that the usual run keeps it to, if any. See {@link Matrix}. */
  ServerKind[] usuallyOn() default {};
}
