<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>cqlgen.bench</groupId>
    <artifactId>peers</artifactId>
    <version>1</version>
  </parent>
  <artifactId>esper</artifactId>

  <dependencies>
    <dependency>
      <groupId>cqlgen.bench</groupId>
      <artifactId>common</artifactId>
      <version>1</version>
    </dependency>
    <!-- Esper is under the GPL. -->
    <dependency>
      <groupId>com.espertech</groupId>
      <artifactId>esper-runtime</artifactId>
      <version>${esper.version}</version>
    </dependency>
    <dependency>
      <groupId>com.espertech</groupId>
      <artifactId>esper-compiler</artifactId>
      <version>${esper.version}</version>
    </dependency>
  </dependencies>
</project>
