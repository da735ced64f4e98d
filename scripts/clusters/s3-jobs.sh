# shellcheck shell=bash disable=SC2154  # check-clusters sets the shared variables.
# The jobs on S3: an as-of join into Parquet, and a diff of that against the answer.

# s3 KEY_OR_QUERY [CURL_OPTION...]
s3() {
  curl -sSf --noproxy '*' --aws-sigv4 "aws:amz:$AWS_REGION:s3" -H 'x-amz-content-sha256: UNSIGNED-PAYLOAD' \
    --user "$AWS_ACCESS_KEY_ID:$AWS_SECRET_ACCESS_KEY" "${@:2}" "$AWS_ENDPOINT_URL/$JOIST_TEST_BUCKET$1"
}

# Each product's price changes at every tenth time, so arithmetic gives the answer. One product has
# most of the sales. The answer is then given three faults, and the diff must find just those.
make_s3_cases() {
  local name
  (cd "$work/in" && awk -v rows="$1" 'BEGIN {
    print "id,product,time" >"sales.csv"
    print "product,since,price" >"prices.csv"
    print "id,product,time,since,price" >"answer.csv"
    for (product = 0; product < 500; product++)
      for (since = 0; since < 100; since += 10) print product "," since "," product * since >"prices.csv"
    for (id = 0; id < rows + 2; id++) {
      product = id % 5 ? 7 : id / 5 % 500
      time = id * 37 % 100
      since = time - time % 10
      if (id != 0) print id "," product "," time >"sales.csv"
      if (id != 1) print id "," product "," time "," since "," (id == 2 ? "wrong" : product * since) >"answer.csv"
    }
  }')
  printf '%s\n' change,id,column,old,new removed,1,,, changed,2,price,490,wrong added,0,,, >"$work/expected/diff.csv"
  for name in sales prices answer; do
    s3 "/in/$name.csv" -T "$work/in/$name.csv"
  done
}

check_s3_jobs() {
  local cluster=$1 bucket=s3://$JOIST_TEST_BUCKET strays
  "submit_$cluster" "$cluster-as-of" join "$bucket"/in/{sales,prices}.csv --on product --as-of 'time>=since' \
    --strategy shuffle --output-format parquet -o "$bucket/$cluster/priced"
  await_success "$cluster-as-of" check_loopback
  "submit_$cluster" "$cluster-diff" diff "$bucket/$cluster/priced" "$bucket/in/answer.csv" --on id \
    --strategy shuffle --keep-order -o "$bucket/$cluster/diff.csv"
  await_success "$cluster-diff" check_loopback
  s3 "/$cluster/diff.csv" | diff "$work/expected/diff.csv" - >&2 ||
    fail "$cluster gave other rows in the as-of join or the diff."
  strays=$({ s3 '?list-type=2' && s3 '?uploads='; } | grep -oP '(?<=<Key>)[^<]*' |
    grep -vxE 'in/.*|[a-z]+/(diff\.csv|priced/(_SUCCESS|part-[0-9]+\.parquet))') &&
    fail "$cluster left behind on S3: $strays"
  say "$cluster: the as-of join into Parquet and its diff are right on S3"
}
