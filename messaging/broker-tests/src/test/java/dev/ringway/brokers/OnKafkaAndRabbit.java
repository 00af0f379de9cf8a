package dev.ringway.brokers;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest
@EnumSource(
    value = BrokerKind.class,
    names = {"KAFKA", "RABBITMQ"})
@interface OnKafkaAndRabbit {}
