# How the JVM is started for `sweep --spark`.
# shellcheck shell=bash

# use_spark APP_FOLDER SPARK_FOLDER ARGUMENT...
# Makes `start` put Spark on the class path. SPARK_FOLDER holds potentia-spark.jar and jars/.
use_spark() {
  local app=$1 spark=$2
  shift 2
  export SPARK_HOME=$spark SPARK_SCALA_VERSION=2.13
  if [[ " $* " =~ \ --spark[\ =]local ]]; then
    export SPARK_LOCAL_IP=127.0.0.1
  fi
  # shellcheck disable=SC2034 # Read by start.
  entry=(
    --add-exports=java.base/jdk.internal.module=ALL-UNNAMED
    --add-opens=java.base/{java.lang,java.lang.invoke,java.nio,java.util,sun.nio.ch}"=ALL-UNNAMED"
    --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED
    -cp "$app/potentia.jar:$app/lib/*:$spark/potentia-spark.jar:$spark/jars/*" org.potentia.cli.Main
  )
}
