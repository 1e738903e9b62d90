package org.potentia.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.JavaSerializer;
import org.potentia.model.BadInputException;

/**
 * Spark's settings. What the user gives as {@code spark.*} properties comes first, but for the
 * serializer.
 */
final class Configuration {
  private static final String LOOPBACK = "127.0.0.1";
  private static final String EXECUTOR_OPTIONS = "spark.executor.extraJavaOptions";

  private static final Pattern LOCAL_CLUSTER =
      Pattern.compile("local-cluster\\[.*,\\s*(\\d+)\\s*]");

  private Configuration() {}

  static SparkConf of(String master) {
    boolean submitted = System.getProperty("spark.submit.deployMode") != null;
    if (!submitted) {
      System.getProperties()
          .putIfAbsent("log4j2.configurationFile", "org/potentia/spark/silent-log4j2.properties");
    }
    var conf = new SparkConf().setMaster(master);
    conf.setIfMissing("spark.app.name", "potentia");
    conf.setIfMissing("spark.ui.enabled", "false");
    conf.setIfMissing("spark.ui.showConsoleProgress", "false");
    // Models, recipes and tallies rely on Java's serialization, whatever the site prefers.
    conf.set("spark.serializer", JavaSerializer.class.getName());
    conf.set(EXECUTOR_OPTIONS, kernelFlags() + " " + conf.get(EXECUTOR_OPTIONS, ""));
    if (master.startsWith("local")) {
      conf.setIfMissing("spark.driver.host", LOOPBACK);
      conf.setIfMissing("spark.driver.bindAddress", LOOPBACK);
    }
    Matcher cluster = LOCAL_CLUSTER.matcher(master);
    boolean localCluster = cluster.matches();
    if (localCluster) {
      conf.setIfMissing("spark.executor.memory", cluster.group(1) + "m");
    }
    if (localCluster && System.getenv("SPARK_LOCAL_IP") == null) {
      // Its master and workers take their address from nowhere else.
      throw new BadInputException(
          "--spark " + master + " would listen on the network; set SPARK_LOCAL_IP=" + LOOPBACK);
    }
    if (!submitted && (localCluster || !master.startsWith("local"))) {
      conf.setIfMissing("spark.jars", ownJars());
    }
    return conf;
  }

  private static String kernelFlags() {
    return Uncheck.get(() -> IOUtils.resourceToString("/org/potentia/spark/compiler.flags", UTF_8))
        .lines()
        .filter(line -> line.startsWith("-"))
        .collect(Collectors.joining(" ", "--add-modules=jdk.incubator.vector ", ""));
  }

  /** The class path's jars, but for those that executors have already. */
  private static String ownJars() {
    Path sparkJars = Path.of(System.getenv().getOrDefault("SPARK_HOME", ""), "jars");
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .map(Path::of)
        .filter(jar -> jar.toString().endsWith(".jar") && !jar.startsWith(sparkJars))
        .map(jar -> jar.toUri().toString())
        .collect(Collectors.joining(","));
  }
}
