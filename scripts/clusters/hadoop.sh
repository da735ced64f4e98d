# shellcheck shell=bash disable=SC2154  # check-clusters sets the shared variables.
# HDFS and YARN, from Hadoop's test clusters.

fetch_hadoop() {
  run fetch-hadoop mvn -B -f "$here/pom.xml" dependency:build-classpath \
    "-Dmdep.outputFile=$work/hadoop.classpath"
  hadoop_classpath=$(<"$work/hadoop.classpath")
}

hadoop_client_classpath() {
  tr : '\n' <<<"$hadoop_classpath" |
    grep -E '/(hadoop-client-api|hadoop-client-runtime|commons-logging)-[^/]*$' | paste -sd :
}

# start_hadoop NAME PROGRAM ARGUMENT...
start_hadoop() {
  local name=$1 program=$2
  shift 2
  # Guice, in YARN's web server, defines classes by reflection.
  start "$name" "$JAVA_HOME/bin/java" -Xmx400m --add-opens=java.base/java.lang=ALL-UNNAMED \
    -cp "$hadoop_classpath" "-Dtest.build.data=$work/$name" "$here/$program" "$@"
  await_log "$name" '^Ready'
  check_loopback
}

start_hdfs() {
  start_hadoop hdfs Hdfs.java
  hdfs=$(sed -n 's/^Ready at //p' "$logs/hdfs.log")
  # Hadoop's shell refuses to start without this file on its class path.
  mkdir "$work/dfs-conf"
  echo '<configuration/>' >"$work/dfs-conf/core-site.xml"
  say "HDFS is up at $hdfs"
}

# Writes the settings that YARN's clients need into the given folder.
start_yarn() {
  mkdir -p "$1"
  start_hadoop yarn Yarn.java "$hdfs" "$1"
}

dfs() {
  run dfs "$JAVA_HOME/bin/java" -Xmx128m -XX:TieredStopAtLevel=1 \
    -cp "$work/dfs-conf:$hadoop_classpath" org.apache.hadoop.fs.FsShell -fs "$hdfs" "$@"
}
