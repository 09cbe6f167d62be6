<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- The engines that cqlgen is measured against. Nothing outside bench/ depends on them. -->
  <groupId>cqlgen.bench</groupId>
  <artifactId>peers</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <!-- A module for each engine, so that none sees another's libraries. -->
  <modules>
    <module>common</module>
    <module>duckdb</module>
    <module>esper</module>
    <module>siddhi</module>
    <module>flink</module>
    <module>storm</module>
  </modules>

  <properties>
    <duckdb.version>2.0.0.1</duckdb.version>
    <esper.version>9.0.0</esper.version>
    <siddhi.version>5.1.30</siddhi.version>
    <flink.version>2.3.0</flink.version>
    <storm.version>2.8.3</storm.version>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <compilerArgs>
            <!-- The two exceptions are warnings about the engines' own jars. -->
            <arg>-Xlint:all,-classfile,-path</arg>
            <arg>-Werror</arg>
            <arg>-proc:none</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>compile</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/classpath.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <java>
            <googleJavaFormat>
              <version>1.28.0</version>
            </googleJavaFormat>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
