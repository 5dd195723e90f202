<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>serac</groupId>
    <artifactId>serac</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>installer</artifactId>
  <packaging>pom</packaging>
  <name>Serac installer</name>

  <dependencies>
    <dependency>
      <groupId>serac</groupId>
      <artifactId>app</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="version" value="${project.version}"/>
                <property name="summary" value="${project.parent.description}"/>
                <ant antfile="${project.basedir}/build.xml"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
