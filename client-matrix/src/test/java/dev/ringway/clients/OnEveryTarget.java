package dev.ringway.clients;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a test once for each {@link Target}. */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest
@EnumSource(Target.class)
@interface OnEveryTarget {}
