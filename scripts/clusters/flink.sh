# shellcheck shell=bash disable=SC2154  # check-clusters sets the shared variables.
# Standalone Flink: one job manager, and one task manager with two slots.

configure_flink() {
  local rpc_port rest_port java_options
  rpc_port=$(free_port)
  rest_port=$(free_port)
  export FLINK_CONF_DIR=$work/flink-conf FLINK_LOG_DIR=$logs/flink FLINK_PID_DIR=$work/tmp
  mkdir -p "$FLINK_CONF_DIR" "$FLINK_LOG_DIR"
  cp "$FLINK_HOME"/conf/log4j*.properties "$FLINK_CONF_DIR"
  # Only the packages that Flink opens as shipped: a job must not need more.
  java_options=$(grep -m 1 -oE -- '--add-(exports|opens)=.*' "$FLINK_HOME/conf/config.yaml") ||
    fail "$FLINK_HOME/conf/config.yaml lacks Flink's options for Java 17."
  cat >"$FLINK_CONF_DIR/config.yaml" <<EOF
env.java.opts.all: $java_options
jobmanager.bind-host: 127.0.0.1
jobmanager.rpc.address: 127.0.0.1
jobmanager.rpc.port: $rpc_port
jobmanager.memory.heap.size: 256m
rest.address: 127.0.0.1
rest.bind-address: 127.0.0.1
rest.port: $rest_port
taskmanager.bind-host: 127.0.0.1
taskmanager.host: 127.0.0.1
taskmanager.numberOfTaskSlots: 2
taskmanager.memory.task.heap.size: 600m
taskmanager.memory.managed.size: 256m
taskmanager.network.sort-shuffle.min-buffers: 64
parallelism.default: 2
EOF
}

# start_flink NAME SCRIPT ARGUMENT...
start_flink() {
  start "$1" env "HADOOP_CLASSPATH=$(hadoop_client_classpath)" "$FLINK_HOME/bin/$2" "${@:3}"
}

submit_flink() {
  start_flink "$1" flink run "$work/joist-$flink_engine-run.jar" "${@:2}" --runner flink
}

check_flink() {
  local finished
  configure_flink
  start_flink flink-jobmanager jobmanager.sh start-foreground
  await_log flink-jobmanager 'Rest endpoint listening'
  start_flink flink-taskmanager taskmanager.sh start-foreground
  await_log flink-taskmanager 'Successful registration at resource manager'
  say "Standalone Flink is up"
  check_jobs flink "$root/pipelines"
  # Right rows do not show where a job ran: it could have fallen back to an embedded Flink.
  finished=$(grep -c 'reached terminal state FINISHED' "$logs/flink-jobmanager.log") || true
  ((finished >= 5)) || fail "The cluster finished $finished jobs, of the five submitted."
}
