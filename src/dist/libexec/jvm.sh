# shellcheck shell=bash
# Starts Joist's JVM. Sourced by both launchers: the checkout's and the archive's.
# Keep to what macOS has: bash 3.2 and no GNU options.

# JAVA_OPTS comes after these, so it wins.
collector=-XX:+UseParallelGC
jvm_flags=(
  -XX:-UsePerfData
  # Standard output carries rows. The JVM would log there, about a stale class archive for one.
  -Xlog:disable
  -XX:+DisplayVMOutputToStderr
  # At the usual thresholds the optimizing compiler spends seconds on Beam's start-up and on Java
  # serialization, while the loops over rows wait their turn.
  -XX:Tier4InvocationThreshold=200000
  -XX:Tier4MinInvocationThreshold=1000
  -XX:Tier4CompileThreshold=300000
  -XX:Tier4BackEdgeThreshold=800000
  # Most of what start-up calls a few hundred times is never called again.
  -XX:Tier3InvocationThreshold=2000
  -XX:Tier3MinInvocationThreshold=1000
  -XX:Tier3CompileThreshold=15000
  # A method that is not yet optimized calls into the JVM every 2^N rounds, to be matched against
  # each pattern below. Their scaling would make that every 16 calls.
  -XX:Tier0InvokeNotifyFreqLog=9
  -XX:Tier0BackedgeNotifyFreqLog=12
  -XX:Tier3InvokeNotifyFreqLog=14
  -XX:Tier3BackedgeNotifyFreqLog=17
  -XX:CompileCommand=quiet
)
# The loops over rows are compiled early.
for loops in kernel. format. scan. expr. compute. patch. source.database.; do
  jvm_flags+=("-XX:CompileCommand=CompileThresholdScaling,dev.joist.$loops*::*,0.1")
done
# Each step over a batch is compiled alone. Inlined into its callers, it would be compiled again for each.
for step in 'scan.ScanOperator::*' 'scan.BatchRows::*' kernel.key.VectorEncoder::encode \
  kernel.key.VectorEncoder::encodeCells kernel.key.VectorEncoder::convert expr.eval.Term::evaluate \
  kernel.fingerprint.FingerprintTable::prefetch kernel.fingerprint.ColumnHasher::addTo \
  'format.delimited.scan.FastPathScanner::take*' format.delimited.scan.FastPathScanner::fill \
  'kernel.similar.CandidateFinder::*' 'kernel.similar.Terms::of*' 'kernel.similar.Levels::*' \
  'kernel.similar.Judge::*' kernel.similar.Values::read; do
  jvm_flags+=("-XX:CompileCommand=dontinline,dev.joist.$step")
done
# Probing a large hash table misses the processor's table of pages as often as its cache.
huge_pages=/sys/kernel/mm/transparent_hugepage/enabled
[[ ! -r $huge_pages || $(<"$huge_pages") != *'[madvise]'* ]] ||
  jvm_flags+=(-XX:+UseTransparentHugePages)

fail() {
  printf 'joist: %s\n' "$1" >&2
  exit 1
}

# Sets java, java_major, and java_release to a text that differs from one JVM to another.
find_java() {
  if [[ -n ${JAVA_HOME-} ]]; then
    java=$JAVA_HOME/bin/java
    [[ -x $java ]] ||
      fail "Java is missing: JAVA_HOME is $JAVA_HOME, which has no bin/java. Point it at Java 17 or later."
  else
    java=$(command -v java) ||
      fail "Java is missing. Install Java 17 or later, and put it on the PATH or set JAVA_HOME."
  fi

  # Reading the release file saves starting a JVM just to ask for its version.
  local real release version='(JAVA_VERSION=|version )"(1\.)?([0-9]+)'
  real=$(readlink -f "$java" 2>/dev/null) || real=$java
  release=${real%/bin/java}/release
  if [[ -r $release ]]; then
    java_release=$(<"$release")
  else
    java_release=$("$java" -version 2>&1 </dev/null) ||
      fail "Java is missing: $java does not start. Install Java 17 or later."
  fi
  java_major=17
  [[ ! $java_release =~ $version ]] || java_major=${BASH_REMATCH[3]}
  ((java_major >= 17)) ||
    fail "Java 17 or later is needed, but $java is Java $java_major. Set JAVA_HOME to a newer one."
  # Beam's protobuf uses sun.misc.Unsafe, which these versions warn about on every run.
  ((java_major < 24)) || jvm_flags+=(--sun-misc-unsafe-memory-access=allow)
}

# Java decodes arguments and file names by the locale, and loses all but ASCII under C.
# It also falls back to C if any category names a locale that is not installed.
use_unicode_locale() {
  local candidate
  case $(locale charmap 2>&1) in
    *ANSI_X3.4* | *ASCII* | *locale:* | '') ;;
    *) return 0 ;;
  esac
  for candidate in C.UTF-8 en_US.UTF-8; do
    if [[ $(env LC_ALL=$candidate locale charmap 2>&1) == UTF-8 ]]; then
      export LC_ALL=$candidate
      return 0
    fi
  done
  # Systems without the locale command have this one built in.
  command -v locale >/dev/null || export LC_ALL=C.UTF-8
}

# Sets default_runner for the build of a runner. The direct runner's has a quicker one of its own.
# The flags added here also make the class archive, which a JVM with other flags may not use.
choose_default_runner() {
  default_runner=$1
  [[ $1 == direct ]] || return 0
  default_runner=local
  # With this, a slot of SlotWords lies in one line of the cache.
  jvm_flags+=(-XX:ObjectAlignmentInBytes=32)
  # The loops over a batch are short. Unrolling them, or inlining large methods into them, takes
  # the compiler longer than it saves.
  jvm_flags+=(-XX:LoopUnrollLimit=0 -XX:InlineSmallCode=800 -XX:FreqInlineSize=150)
  # Inlining gains even less in the first compiler, whose code is soon replaced.
  jvm_flags+=(-XX:C1MaxInlineSize=6)
  # That code would also note the types at every use of a VarHandle, which never vary.
  jvm_flags+=(-XX:TypeProfileLevel=0)
}

# prepare_class_archive HOME JAR RUNNER FOLDER
# Sets class_archive to the archive of classes in FOLDER for this JVM and jar, and makes it from
# the example jobs under HOME if it is not there. A failure costs only speed.
prepare_class_archive() {
  local home=$1 jar=$2 runner=$3 folder=$4 key kind=jsa
  # The ahead-of-time cache also holds the classes linked, and what the compilers learnt of them.
  ((java_major < 25)) || kind=aot
  key=$({ printf '%s\n' "$java_release" && cksum "$jar"; } | cksum)
  class_archive=$folder/joist-$runner-${key%% *}.$kind
  [[ ! -e $class_archive ]] || return 0
  (
    umask 077
    mkdir -p "$folder" && work=$(mktemp -d "$folder/training.XXXXXX") || exit
    trap 'rm -rf "$work"' EXIT
    # Archives of earlier versions would pile up. One that is still wanted is made again.
    find "$folder" \( -name 'joist-*.jsa' -o -name 'joist-*.aot' \) -mtime +30 -delete
    cd "$home" || exit
    unset HADOOP_CONF_DIR YARN_CONF_DIR
    choose_default_runner "$runner"
    trainer=("$java" -Xmx1g "$collector" "${jvm_flags[@]}" "-Djoist.runner=$default_runner"
      "-Djoist.training=$work")
    # An empty archive records the failure, so that not every start tries again.
    "write_$kind" || { rm -f "$work/archive" && : >"$work/archive"; }
    # Renamed into place, since a half-written archive can crash the JVM.
    mv -f "$work/archive" "$class_archive"
  ) </dev/null >/dev/null 2>&1 || true
}

write_aot() {
  "${trainer[@]}" -XX:AOTMode=record "-XX:AOTConfiguration=$work/recording" -jar "$jar"
  "${trainer[@]}" -XX:AOTMode=create "-XX:AOTConfiguration=$work/recording" \
    "-XX:AOTCache=$work/archive" -cp "$jar"
}

write_jsa() {
  "${trainer[@]}" "-XX:DumpLoadedClassList=$work/loaded" -jar "$jar"
  # Only the classes of other class loaders, which name a source, need their numbers. Species are
  # classes with no file: if they are archived, Java 17 crashes under a profiler or an agent.
  awk '/ source: |SPECIES_RESOLVE/ { next } { sub(/ id: .*/, "") } !seen[$0]++' \
    "$work/loaded" >"$work/classes"
  "${trainer[@]}" -Xshare:dump "-XX:SharedClassListFile=$work/classes" \
    "-XX:SharedArchiveFile=$work/archive" -cp "$jar"
}

# start_jvm JAR RUNNER ARGUMENT...
start_jvm() {
  local jar=$1 user_flags chosen='-XX:\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC'
  local sized='-Xmn|NewSize|NewRatio|GCTimeRatio' sharing='-Xshare|-XX:(AOT|Shared|DumpLoaded|ArchiveClasses)'
  choose_default_runner "$2"
  shift 2
  local flags=("${jvm_flags[@]}" "-Djoist.runner=$default_runner")
  local given="${JAVA_OPTS-} ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-}"
  # Of two collectors the later does not win: the JVM refuses to start.
  if [[ ! $given =~ $chosen ]]; then
    flags+=("$collector")
    # The young generation starts small, and grows only while collecting takes over a fifth of the
    # time. All of it soon becomes resident, and a large array that fits in it is copied out again.
    [[ $default_runner != local || $given =~ $sized ]] || flags+=(-XX:NewSize=16m -XX:GCTimeRatio=4)
  fi
  # Java's own quarter would waste most of a container. The rest is for the JVM and the page cache.
  [[ $given == *-XX:MaxRAM[FP]* ]] || flags+=(-XX:MaxRAMPercentage=60)
  if [[ -s ${class_archive-} ]]; then
    if [[ $class_archive == *.jsa ]]; then
      flags+=("-XX:SharedArchiveFile=$class_archive")
    elif [[ ! $given =~ $sharing ]]; then
      # Beside one of those options, the JVM would refuse to start.
      flags+=("-XX:AOTCache=$class_archive")
    fi
    # Mapped at a random address, as is the default, all of the archive would be read and patched.
    flags+=(-XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0)
  fi
  [[ ! -t 2 ]] || flags+=(-Djoist.terminal=true)
  set -f
  # shellcheck disable=SC2206 # Split into words on purpose, with globbing off.
  user_flags=(${JAVA_OPTS-})
  exec "$java" "${flags[@]}" "${user_flags[@]}" -jar "$jar" "$@"
}
