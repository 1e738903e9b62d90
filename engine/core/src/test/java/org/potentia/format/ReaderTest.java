package org.potentia.format;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.io.TempDir;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;

/** What the readers' tests share: files from text, and models as text. */
public abstract class ReaderTest {
  @TempDir Path folder;

  Path write(String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Model read(String name, String text) {
    return Models.read(write(name, text).toString());
  }

  /** A line such as {@code hall go: den 0.5, yard 0.5} for each choice. */
  public static String transitions(Model model) {
    Mdp mdp = model.mdp();
    var text = new StringBuilder();
    for (int s = 0; s < mdp.stateCount(); s++) {
      for (int c = mdp.firstChoice(s); c < mdp.endChoice(s); c++) {
        text.append(mdp.stateName(s)).append(' ').append(mdp.actionName(c));
        for (int t = mdp.firstTransition(c); t < mdp.endTransition(c); t++) {
          text.append(t == mdp.firstTransition(c) ? ": " : ", ");
          text.append(entry(mdp.stateName(mdp.target(t)), mdp.probability(t)));
        }
        text.append('\n');
      }
    }
    return text.toString();
  }

  /** The row of O(· | action, next), such as {@code dim 0.1, bright 0.9}. */
  public static String seen(Model model, String action, String next) {
    Pomdp pomdp = pomdp(model);
    int number = 0;
    while (!pomdp.actionName(number).equals(action)) {
      number++;
    }
    int row = pomdp.observationRow(number, model.mdp().state(next));
    var text = new StringBuilder();
    for (int e = pomdp.firstEmission(row); e < pomdp.endEmission(row); e++) {
      text.append(text.isEmpty() ? "" : ", ");
      text.append(
          entry(pomdp.observationName(pomdp.observation(e)), pomdp.observationProbability(e)));
    }
    return text.toString();
  }

  public static Pomdp pomdp(Model model) {
    return Objects.requireNonNull(model.pomdp());
  }

  private static String entry(String name, double probability) {
    return name + " " + new BigDecimal(probability, new MathContext(6)).stripTrailingZeros();
  }
}
