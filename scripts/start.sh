# How the JVM is started, for a checkout and for an install alike.
# shellcheck shell=bash

jvm_flags=("@${BASH_SOURCE[0]%/*}/"{jvm,compiler}.flags)

# In the C locale Java would garble every argument and file name that is not ASCII. It also falls
# back to that one if any locale that is named is not installed, of which `locale` complains.
if [[ $(locale charmap 2>&1) =~ locale:|ASCII|ANSI ]]; then
  { export LC_ALL=C.UTF-8; } 2>/dev/null
fi

# The GNU C library would otherwise keep freed batches of up to 32 MiB, against a container's limit.
export MALLOC_MMAP_THRESHOLD_=${MALLOC_MMAP_THRESHOLD_:-1048576}

# What Java is to run, if not the jar. Only spark.sh sets it.
unset entry

# wants_spark ARGUMENT...
wants_spark() { [[ ${1:-} == sweep && " $* " =~ \ --spark[\ =] ]]; }

# start JAVA APP_FOLDER ARGUMENT...
start() {
  local java=$1 app=$2 flags=("${jvm_flags[@]}") user_flags
  shift 2
  # Compiled workers allocate nothing, so the collector that starts fastest serves any core count.
  [[ ${POTENTIA_JAVA_OPTS:-} =~ -XX:\+Use[A-Za-z0-9]+GC ]] || flags+=(-XX:+UseSerialGC)
  # A report runs no kernel, and is over before the optimising compiler would pay. Most of its objects die young.
  [[ ${1:-} == report ]] && flags+=(-XX:TieredStopAtLevel=1 -XX:NewRatio=1)
  [[ -f $app/classes.jsa ]] && flags+=("-XX:SharedArchiveFile=$app/classes.jsa")
  # Java cannot tell which of its streams is a terminal.
  [[ -t 1 ]] && flags+=(-Dpotentia.terminal.out=true)
  [[ -t 2 ]] && flags+=(-Dpotentia.terminal.err=true)
  read -r -a user_flags <<<"${POTENTIA_JAVA_OPTS:-}"
  [[ -n ${entry+set} ]] || entry=(-jar "$app/potentia.jar")
  exec "$java" "${flags[@]}" ${user_flags[@]+"${user_flags[@]}"} "${entry[@]}" "$@"
}

# archive_classes JAVA APP_FOLDER
# Saves the classes that common commands load, ready to be mapped into memory. A JVM that the
# archive does not fit starts without it, so a failure here costs only time.
archive_classes() {
  local scratch
  scratch=$(mktemp -d)
  "$1" "${jvm_flags[@]}" -XX:+UseSerialGC "-XX:ArchiveClassesAtExit=$2/classes.jsa" \
    "-Dpotentia.rehearsal=$scratch" -jar "$2/potentia.jar" >/dev/null || rm -f "$2/classes.jsa"
  rm -rf "$scratch"
}
