# shellcheck shell=bash disable=SC2154  # check-clusters sets the shared variables.
# The jobs on HDFS, and what each must give: $work/expected/JOB.rows (sorted) and JOB.json.

byte_sort() { LC_ALL=C sort -S 256M -T "$work/tmp" "$@"; }

# expect_counts JOB STRATEGY OUTPUT_ROWS LEFT RIGHT
# Each side is "matched unmatched missing_key multiple".
expect_counts() {
  jq -nS --arg strategy "$2" --argjson rows "$3" --arg left "$4" --arg right "$5" '
    def side: split(" ") | map(tonumber)
      | {rows: (.[0] + .[1]), matched: .[0], unmatched: .[1], missing_key: .[2], multiple: .[3]};
    {status: "ok", strategy: $strategy, output_rows: $rows,
     left: ($left | side), right: ($right | side)}' >"$work/expected/$1.json"
}

reported_counts() {
  jq -S 'def side: {rows, matched, unmatched, missing_key, multiple};
    {status, output_rows} + (.joins[0] | {strategy, left: (.left | side), right: (.right | side)})' "$1"
}

# generate COLUMN SEED ROWS: keys repeat, one in a thousand is missing, and a third match nothing.
# The generator is spelled out because each awk has its own rand().
generate() {
  awk -v column="$1" -v x="$2" -v rows="$3" 'BEGIN {
    print "k," column
    for (i = 0; i < rows; i++) {
      x = x * 48271 % 2147483647
      printf "%s,%s-%d-%d\n", (i % 1000 == 7 ? "" : "k" x % rows), column, i, x
    }
  }'
}

# The large join's answer comes from sort, join and awk, which share no code with Joist.
make_large_case() {
  local side missing=() output_rows left right
  generate left 1 "$1" >"$work/in/left.csv"
  generate right 20240229 "$1" >"$work/in/right.csv"
  for side in left right; do
    sed '1d; /^,/d' "$work/in/$side.csv" | byte_sort -t, -k1,1 >"$work/tmp/$side.sorted"
    cut -d, -f1 "$work/tmp/$side.sorted" | uniq -c >"$work/tmp/$side.keys"
    missing+=("$(grep -c '^,' "$work/in/$side.csv")")
  done
  {
    LC_ALL=C join -t, -a1 -a2 -o 0,1.2,2.2 "$work"/tmp/{left,right}.sorted
    sed -n '/^,/s/$/,/p' "$work/in/left.csv"
    sed -n 's/^,/,,/p' "$work/in/right.csv"
  } | byte_sort >"$work/expected/large.rows"
  output_rows=$(wc -l <"$work/expected/large.rows")
  IFS=, read -r left right < <(
    LC_ALL=C join -j 2 -o 1.1,2.1 "$work"/tmp/{left,right}.keys |
      awk -v rows="$1" -v left_missing="${missing[0]}" -v right_missing="${missing[1]}" '
        { left += $1; right += $2; if ($2 > 1) left_many += $1; if ($1 > 1) right_many += $2 }
        END {
          printf "%d %d %d %d,", left, rows - left, left_missing, left_many
          printf "%d %d %d %d\n", right, rows - right, right_missing, right_many
        }'
  )
  expect_counts large shuffle "$output_rows" "$left" "$right"
  rm "$work"/tmp/{left,right}.{sorted,keys}
}

make_cases() {
  local job
  mkdir "$work/in" "$work/expected"
  for job in user-class worker-department; do
    cp -r "$root/data/$job/input" "$work/in/$job"
    cp "$root/pipelines/$job.yaml" "$work/in"
    byte_sort "$root/data/$job/expected.txt" >"$work/expected/$job.rows"
  done
  expect_counts user-class cogroup 7 "6 1 0 0" "2 0 0 2"
  expect_counts worker-department shuffle 3 "3 0 0 0" "3 0 0 0"
  make_large_case "$1"
  say "Made two inputs of $1 rows, and their join"
}

upload_cases() {
  dfs -put "$work/in" /in
  dfs -mkdir -p /out/{spark,flink,yarn}-{user-class,worker-department,large}
}

# verify CLUSTER JOB [HEADER]
verify() {
  local name=$1-$2 expected=$work/expected/$2 header=${3:-} got=$work/got part strays
  dfs -get "/out/$name" "$got"
  [[ -f $got/rows/_SUCCESS ]] || fail "$name wrote no _SUCCESS."
  [[ -f $got/report.json ]] || fail "$name wrote no report."
  strays=$(cd "$got" && find . -mindepth 1 | grep -vxE '\./(report\.json|rows(/_SUCCESS|/part-[^/]*)?)') &&
    fail "$name left behind: $strays"
  for part in "$got"/rows/part-*; do
    [[ -f $part ]] || fail "$name wrote no parts."
    if [[ -n $header ]]; then
      [[ $(head -n 1 "$part") == "$header" ]] || fail "${part##*/} of $name lacks the header $header."
      sed -i 1d "$part"
    fi
  done
  byte_sort "$got"/rows/part-* >"$got/sorted"
  if ! cmp -s "$expected.rows" "$got/sorted"; then
    LC_ALL=C comm -3 "$expected.rows" "$got/sorted" | sed -n 1,10p >&2
    fail "$name gave other rows. Above are the first that are missing or, indented, extra."
  fi
  reported_counts "$got/report.json" | diff -U 20 "$expected.json" - >&2 ||
    fail "$name reported other counts."
  say "$name: the counts and all $(wc -l <"$expected.rows") rows are right"
  rm -r "$got"
}

# check_jobs CLUSTER JOB_FOLDER [DISTURB]
# submit_CLUSTER NAME ARGUMENT... starts a job. DISTURB NAME is called while the large join runs.
# Ports are checked throughout, since drivers and executors open their own.
check_jobs() {
  local cluster=$1 job_folder=$2 disturb=${3:-true} job name
  for job in user-class worker-department; do
    name=$cluster-$job
    "submit_$cluster" "$name" run "$job_folder/$job.yaml" "$hdfs/in/$job" "$hdfs/out/$name/rows" \
      --report "$hdfs/out/$name/report.json"
    await_success "$name" check_loopback
    verify "$cluster" "$job"
  done
  name=$cluster-large
  # Small ranges give every worker several tasks.
  "submit_$cluster" "$name" join "$hdfs/in/left.csv" "$hdfs/in/right.csv" --on k --how full \
    --strategy shuffle --split-size $((16 << 20)) \
    -o "$hdfs/out/$name/rows" --report "$hdfs/out/$name/report.json"
  "$disturb" "$name"
  await_success "$name" check_loopback
  verify "$cluster" large k,left,right
  check_s3_jobs "$cluster"
}
