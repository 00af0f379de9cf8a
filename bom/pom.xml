<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of other libraries would be forced on whoever imports it. -->
  <groupId>dev.ringway</groupId>
  <artifactId>ringway-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>The versions of Ringway's libraries, for an application to import.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.ringway</groupId>
        <artifactId>ringway-client</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ringway</groupId>
        <artifactId>ringway-cluster</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ringway</groupId>
        <artifactId>ringway-codec</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ringway</groupId>
        <artifactId>ringway-messaging</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ringway</groupId>
        <artifactId>ringway-messaging-kafka</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ringway</groupId>
        <artifactId>ringway-node</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ringway</groupId>
        <artifactId>ringway-pool</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ringway</groupId>
        <artifactId>ringway-protocol</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ringway</groupId>
        <artifactId>ringway-replicated</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ringway</groupId>
        <artifactId>ringway-ring</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ringway</groupId>
        <artifactId>ringway-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ringway</groupId>
        <artifactId>ringway-store</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ringway</groupId>
        <artifactId>ringway-transport</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <!-- Without it, 'mvn spotless:apply' in the root folder fails at this module. -->
  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
