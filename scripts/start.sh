# How the JVM is started, for a checkout and for an install alike.
# shellcheck shell=bash

# What Java is to run, if not the jar. Only spark.sh sets it.
unset entry

# start JAVA APP_FOLDER ARGUMENT...
start() {
  local java=$1 app=$2 user_flags
  shift 2
  local flags=(
    -XX:+UseSerialGC -XX:MaxRAMPercentage=75 -XX:-UsePerfData -Xshare:auto
    # Kernels index only through tables that the library builds. Tests keep these checks on.
    -Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=0
  )
  # Java cannot tell which of its streams is a terminal.
  [[ -t 1 ]] && flags+=(-Dpotentia.terminal.out=true)
  [[ -t 2 ]] && flags+=(-Dpotentia.terminal.err=true)
  read -r -a user_flags <<<"${POTENTIA_JAVA_OPTS:-}"
  [[ -n ${entry+set} ]] || entry=(-jar "$app/potentia.jar")
  exec "$java" "${flags[@]}" ${user_flags[@]+"${user_flags[@]}"} "${entry[@]}" "$@"
}
