<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%level %logger{0}: %msg%n%ex{5}</pattern>
    </encoder>
  </appender>
  <logger name="org.apache.zookeeper" level="error"/>
  <root level="warn">
    <appender-ref ref="console"/>
  </root>
</configuration>
