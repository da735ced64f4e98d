# shellcheck shell=bash disable=SC2154  # check-clusters sets the shared variables.
# Spark, standalone and on YARN.

configure_spark() {
  export SPARK_CONF_DIR=$work/spark-conf SPARK_LOCAL_DIRS=$work/tmp SPARK_LOCAL_IP=127.0.0.1
  export SPARK_DAEMON_MEMORY=256m
  # Without this, a worker looks for a source tree unless Spark came from a release archive.
  export SPARK_SCALA_VERSION=2.12
  [[ $spark_engine == spark ]] || SPARK_SCALA_VERSION=2.13
  mkdir -p "$SPARK_CONF_DIR" "$logs/spark-events"
  cat >"$SPARK_CONF_DIR/spark-defaults.conf" <<EOF
spark.driver.host 127.0.0.1
spark.driver.memory 600m
spark.executor.memory 600m
spark.executor.cores 1
spark.scheduler.minRegisteredResourcesRatio 1
spark.ui.enabled false
spark.master.rest.enabled false
spark.eventLog.enabled true
spark.eventLog.compress false
spark.eventLog.rolling.enabled false
spark.eventLog.dir file://$logs/spark-events
EOF
  # A container of YARN inherits no variables. These hold the test server's dummy keys.
  local name
  for name in "${!AWS_@}"; do
    printf '%s %s\n' "spark.yarn.appMasterEnv.$name" "${!name}" "spark.executorEnv.$name" "${!name}"
  done >>"$SPARK_CONF_DIR/spark-defaults.conf"
}

# Prints the path of a job's event log, known by the name that the job was submitted with.
spark_events() {
  grep -lF "\"spark.joist.check\":\"$1\"" "$logs"/spark-events/* ||
    fail "$1 left no Spark event log."
}

# Right rows do not show where a job ran: it could have fallen back to an embedded Spark.
check_ran_on_executors() {
  local job events
  for job in user-class worker-department large as-of diff; do
    events=$(spark_events "$1-$job")
    jq -es 'any(.Event == "SparkListenerTaskEnd" and ."Task Info"."Executor ID" != "driver")' \
      "$events" >/dev/null || fail "$1-$job ran no task on an executor."
  done
}

submit_spark() {
  start "$1" "$SPARK_HOME/bin/spark-submit" --master "$spark_master" --conf "spark.joist.check=$1" \
    "$work/joist-$spark_engine-submit.jar" "${@:2}" --runner spark
}

# Whether an executor's current task has fetched 100 KiB or more from a shuffle. That is a task of
# the join itself: the other shuffles carry only counts and names.
is_joining() {
  grep -sE 'Running task|Finished task|non-empty blocks' "$1" | tail -n 1 |
    grep -qE 'Getting [0-9]+ \(([0-9]{3,}\.[0-9] KiB|[0-9.]+ [MG]iB)\)'
}

kill_executor_if_joining() {
  local pid log
  for pid in $(pgrep -P "${pid_of[spark-worker]}"); do
    log=/proc/$pid/cwd/stderr
    is_joining "$log" || continue
    # Frozen, it cannot finish the task between the second look and the kill.
    kill -STOP "$pid"
    if is_joining "$log"; then
      killed_executor=$(basename "$(readlink "/proc/$pid/cwd")")
      kill -KILL "$pid"
      return 0
    fi
    kill -CONT "$pid"
  done
  return 1
}

kill_executor() {
  await "$1" "an executor was seen joining shuffled rows" kill_executor_if_joining
  say "$1: killed executor $killed_executor"
}

# Spark's own record must show a task that died with the executor, and its later success elsewhere.
check_recovery() {
  local events recovery
  events=$(spark_events "$1")
  recovery=$(jq -ers --arg killed "$killed_executor" '
    map(select(.Event == "SparkListenerTaskEnd") | {
      stage: ."Stage ID", partition: ."Task Info"."Partition ID",
      executor: ."Task Info"."Executor ID", end: ."Task End Reason".Reason}) as $tasks
    | first(
        ($tasks[] | select(.executor == $killed and .end == "ExecutorLostFailure")) as $lost
        | $tasks[] | select(.stage == $lost.stage and .partition == $lost.partition)
        | select(.end == "Success" and .executor != $killed)
        | "partition \(.partition) of stage \(.stage) was lost, and redone on executor \(.executor)")
    // false' "$events") || fail "$1 shows no task lost with executor $killed_executor and redone."
  say "$1: $recovery"
}

check_spark() {
  local port
  configure_spark
  port=$(free_port)
  spark_master=spark://127.0.0.1:$port
  start spark-master "$SPARK_HOME/bin/spark-class" org.apache.spark.deploy.master.Master \
    --host 127.0.0.1 --port "$port" --webui-port 0
  await_log spark-master 'elected leader'
  # Two cores, at one for each executor, make two executors.
  start spark-worker "$SPARK_HOME/bin/spark-class" org.apache.spark.deploy.worker.Worker \
    --host 127.0.0.1 --webui-port 0 --cores 2 --memory 1200m --work-dir "$work/spark-work" \
    "$spark_master"
  await_log spark-worker 'Successfully registered'
  say "Standalone Spark is up at $spark_master"
  check_jobs spark "$root/pipelines" kill_executor
  check_ran_on_executors spark
  check_recovery spark-large
}

# A second attempt would hide a driver that fails once. "local:" spares uploading Spark each time.
submit_yarn() {
  start "$1" env "HADOOP_CONF_DIR=$work/yarn-conf" "$SPARK_HOME/bin/spark-submit" \
    --master yarn --deploy-mode cluster --num-executors 2 --conf "spark.joist.check=$1" \
    --conf spark.yarn.maxAppAttempts=1 --conf "spark.yarn.jars=local:$SPARK_HOME/jars/*" \
    "$work/joist-$spark_engine-submit.jar" "${@:2}" --runner spark
}

check_yarn() {
  configure_spark
  start_yarn "$work/yarn-conf"
  say "YARN is up"
  # The driver runs inside the cluster, so the job files come from HDFS too.
  check_jobs yarn "$hdfs/in"
  check_ran_on_executors yarn
}
