package org.potentia.internal.format.csv;

import java.nio.file.Path;
import java.util.List;
import org.potentia.internal.format.CsvSheet;
import org.potentia.internal.format.TextFiles;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.Pomdp;
import org.potentia.model.PomdpBuilder;

/**
 * Reads a table of O(observation | action, next state). Without an action column each row holds for
 * every action, and without a probability column each observation is certain.
 */
public final class ObservationsReader {
  private ObservationsReader() {}

  public static Pomdp read(Path file, Mdp mdp) {
    PomdpBuilder builder = Pomdp.builder(mdp).source(file.toString());
    try (var sheet = CsvSheet.open(file, List.of("next_state", "observation"))) {
      builder.shareRead(() -> TextFiles.shareRead(file, sheet.line()));
      int action = sheet.column("action");
      int next = sheet.column("next_state");
      int observation = sheet.column("observation");
      var probabilities = new ProbabilityColumn(sheet);
      sheet.refuseRowsAboveHeader();
      while (sheet.next()) {
        if (sheet.repeatsHeader()) {
          continue;
        }
        int state = builder.line(sheet.line()).state(sheet.text(next));
        int seen = builder.observation(sheet.text(observation));
        double p = probabilities.read(sheet.text(next));
        if (action < 0) {
          builder.addForAnyAction(state, seen, p);
        } else {
          builder.add(builder.action(sheet.text(action)), state, seen, p);
        }
      }
      try {
        return builder.build();
      } catch (BadInputException e) {
        throw probabilities.explained(e);
      }
    }
  }
}
