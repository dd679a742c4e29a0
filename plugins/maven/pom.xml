<?xml version="1.0" encoding="UTF-8"?>
<!-- Built by the target maven-plugin of cmake/build_plugins.cmake, which makes the bundle first. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>jitgate</groupId>
  <artifactId>jitgate-maven-plugin</artifactId>
  <version>0.1.0</version>
  <packaging>maven-plugin</packaging>
  <description>Fails a build that makes HotSpot's code slower.</description>

  <licenses>
    <license>
      <name>MIT</name>
      <comments>The libraries that it carries have their own; see META-INF/licenses/NOTICE.</comments>
    </license>
  </licenses>

  <prerequisites>
    <maven>3.6.3</maven>
  </prerequisites>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>8</maven.compiler.release>
    <output>../../build/maven-plugin</output>
    <bundleResources>../../build/bundle/resources</bundleResources>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>3.6.3</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>3.15.1</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <directory>${output}</directory>
    <resources>
      <resource>
        <directory>${bundleResources}</directory>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.13.0</version>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/src/main/java</root>
                <root>${project.basedir}/../common/src/main/java</root>
              </compileSourceRoots>
              <proc>none</proc>
              <compilerArgs>
                <arg>-Xlint:all,-options</arg>
                <arg>-Werror</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>3.15.1</version>
        <configuration>
          <goalPrefix>jitgate</goalPrefix>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
