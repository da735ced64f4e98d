# shellcheck shell=bash disable=SC2154  # check-clusters sets the shared variables.
# Starting, watching and stopping processes. Each one's output goes to $logs/NAME.log.

started=()
declare -A pid_of

say() { printf '%4ds  %s\n' "$SECONDS" "$*"; }

refuse() {
  echo "$*" >&2
  exit 2
}

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

fail_with_log() {
  local name=$1 message=$2
  tail -n 30 "$logs/$name.log" | cut -c 1-300 >&2
  fail "$message See $name.log."
}

# start NAME COMMAND...
# In the background, a command ignores Ctrl-C, so its children can still be found and stopped.
start() {
  local name=$1
  shift
  : >"$logs/$name.log"
  (cd "$work" && trap '' INT && exec "$@") >>"$logs/$name.log" 2>&1 </dev/null &
  started+=("$name")
  pid_of[$name]=$!
}

alive() { kill -0 "${pid_of[$1]}" 2>/dev/null; }

# await_success NAME [CHECK]: waits for a command to succeed, calling CHECK every few seconds.
# An engine may wait for ever for a worker, hence the limit.
await_success() {
  local name=$1 check=${2:-true} deadline=$((SECONDS + 900)) turn=0 status=0
  while alive "$name"; do
    ((SECONDS < deadline)) || fail_with_log "$name" "$name did not end in 15 minutes."
    ((turn++ % 15)) || "$check"
    sleep 0.2
  done
  wait "${pid_of[$name]}" || status=$?
  ((status == 0)) || fail_with_log "$name" "$name ended with status $status."
}

run() {
  start "$@"
  await_success "$1"
}

# await NAME WHAT COMMAND...: repeats the command until it succeeds, as long as NAME lives.
await() {
  local name=$1 what=$2 deadline=$((SECONDS + 600))
  shift 2
  until "$@"; do
    alive "$name" || fail_with_log "$name" "$name ended before $what."
    ((SECONDS < deadline)) || fail_with_log "$name" "Ten minutes passed before $what."
    sleep 0.1
  done
}

await_log() { await "$1" "it logged '$2'" grep -q "$2" "$logs/$1.log"; }

# Prints the ids of a process and all its descendants.
family() {
  local child
  echo "$1"
  for child in $(pgrep -P "$1"); do family "$child"; done
}

# A parent is frozen first, so that it cannot replace a child. No state is worth a clean shutdown.
kill_family() {
  local child
  kill -STOP "$1" 2>/dev/null || return 0
  for child in $(pgrep -P "$1"); do kill_family "$child"; done
  kill -KILL "$1" 2>/dev/null || true
}

# Stops all but the first N commands started, newest first.
stop_down_to() {
  local pid
  while ((${#started[@]} > $1)); do
    pid=${pid_of[${started[-1]}]}
    unset 'started[-1]'
    # The id of a command that has ended may be another process's by now.
    if pgrep -P $$ | grep -x "$pid" >/dev/null; then
      { kill_family "$pid" && wait "$pid"; } 2>/dev/null || true
    fi
  done
}

# Below the range that the kernel hands out, so that only another fixed choice can take it first.
free_port() {
  local port=$((20000 + RANDOM % 10000))
  if [[ -z $(ss -Htan "sport = :$port") ]]; then echo "$port"; else free_port; fi
}

# These clusters have no authentication and run any code that they are sent.
check_loopback() {
  local pids sockets exposed
  pids=$(family $$ | paste -sd '|')
  sockets=$(ss -Hltnp | grep -E "pid=($pids),") || fail "ss shows none of the clusters' sockets."
  exposed=$(awk '$4 !~ /^(127\.|\[::1\]|\[::ffff:127\.)/' <<<"$sockets")
  [[ -z $exposed ]] || fail "Listening beyond loopback: $exposed"
}
