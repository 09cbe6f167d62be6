<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>cqlgen.bench</groupId>
    <artifactId>peers</artifactId>
    <version>1</version>
  </parent>
  <artifactId>duckdb</artifactId>

  <dependencies>
    <dependency>
      <groupId>cqlgen.bench</groupId>
      <artifactId>common</artifactId>
      <version>1</version>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <version>${duckdb.version}</version>
    </dependency>
  </dependencies>
</project>
