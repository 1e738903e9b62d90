package org.potentia.format;

import java.nio.file.Path;
import java.util.List;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;

/** Reads a table with a row for each transition. */
final class CsvModelReader {
  private CsvModelReader() {}

  static Model read(Path file) {
    try (var sheet = CsvSheet.open(file, List.of("state", "action", "next_state"))) {
      Model model = Model.of(transitions(file, sheet));
      if (!sheet.unusedHeadings().isEmpty()) {
        model =
            model.withNote(
                "these columns do not enter POWER: " + Notes.some(sheet.unusedHeadings()));
      }
      // A misspelt name makes such a state, so say which they are. They are listed last.
      Mdp mdp = model.mdp();
      int acting = mdp.stateCount() - (mdp.transitionCount() - mdp.givenTransitionCount());
      List<String> idle = mdp.stateNames().subList(acting, mdp.stateCount());
      return idle.isEmpty()
          ? model
          : model.withNote("states with no rows of their own are absorbing: " + Notes.some(idle));
    }
  }

  private static Mdp transitions(Path file, CsvSheet sheet) {
    MdpBuilder builder =
        Mdp.builder()
            .source(file.toString())
            .shareRead(() -> TextFiles.shareRead(file, sheet.line()))
            .actingStatesFirst();
    int state = sheet.column("state");
    int action = sheet.column("action");
    int next = sheet.column("next_state");
    int probability = sheet.column("probability", "prob", "p");
    while (sheet.next()) {
      if (sheet.repeatsHeader()) {
        continue;
      }
      builder
          .line(sheet.line())
          .add(
              sheet.text(state),
              sheet.text(action),
              sheet.text(next),
              probability < 0 ? 1 : probability(sheet, state, probability));
    }
    return builder.build();
  }

  private static double probability(CsvSheet sheet, int state, int column) {
    try {
      return Numbers.parse(sheet.field(column));
    } catch (BadInputException e) {
      throw sheet.fault("state '" + sheet.field(state) + "': the probability " + e.getMessage());
    }
  }
}
