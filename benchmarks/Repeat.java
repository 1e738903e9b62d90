import java.io.PrintWriter;
import java.io.Writer;
import java.util.stream.Stream;
import org.potentia.cli.Potentia;

/**
 * Repeats a command in one JVM, and prints its least seconds: what it takes once everything is
 * loaded and compiled. Each repeat stores its results in a new folder, so that none resumes.
 */
final class Repeat {
  private static final double LEAST_SECONDS = 0.7;

  private Repeat() {}

  static void main(String[] words) {
    double least = Double.POSITIVE_INFINITY;
    double spent = 0;
    for (int run = 0; run < 2 || spent < LEAST_SECONDS; run++) {
      String prefix = "--out=repeat-" + run + "-";
      String[] command =
          Stream.of(words).map(word -> word.replace("--out=", prefix)).toArray(String[]::new);
      var nowhere = new PrintWriter(Writer.nullWriter());
      long start = System.nanoTime();
      if (Potentia.run(nowhere, nowhere, command) != 0) {
        throw new IllegalStateException("the repeat failed");
      }
      double seconds = (System.nanoTime() - start) / 1e9;
      least = Math.min(least, seconds);
      spent += run == 0 ? 0 : seconds;
    }
    System.out.println(least);
  }
}
