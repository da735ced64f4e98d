<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>${project.version}-${joist.engine}</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <baseDirectory>joist-${project.version}-${joist.engine}</baseDirectory>

  <fileSets>
    <fileSet>
      <directory>src/dist</directory>
      <outputDirectory/>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}</directory>
      <outputDirectory/>
      <includes>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>docs/**</include>
        <include>pipelines/**</include>
        <include>data/**</include>
      </includes>
      <fileMode>0644</fileMode>
    </fileSet>
    <fileSet>
      <directory>${joist.target}/manuals/man1</directory>
      <outputDirectory>share/man/man1</outputDirectory>
      <fileMode>0644</fileMode>
    </fileSet>
  </fileSets>

  <files>
    <file>
      <source>${joist.target}/joist-${joist.engine}.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${joist.target}/manuals/completion/joist</source>
      <outputDirectory>share/bash-completion/completions</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib/${joist.engine}-libs</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <scope>runtime</scope>
      <fileMode>0644</fileMode>
    </dependencySet>
  </dependencySets>
</assembly>
