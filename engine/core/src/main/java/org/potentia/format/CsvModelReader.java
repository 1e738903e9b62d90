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
    MdpBuilder builder = Mdp.builder().source(file.toString()).actingStatesFirst();
    try (var sheet = CsvSheet.open(file, List.of("state", "action", "next_state"))) {
      int state = sheet.column("state");
      int action = sheet.column("action");
      int next = sheet.column("next_state");
      int probability = sheet.column("probability");
      while (sheet.next()) {
        builder
            .line(sheet.line())
            .add(
                sheet.text(state),
                sheet.text(action),
                sheet.text(next),
                probability < 0 ? 1 : probability(sheet, state, probability));
      }
    }
    return Model.of(builder.build());
  }

  private static double probability(CsvSheet sheet, int state, int column) {
    try {
      return Numbers.parse(sheet.field(column));
    } catch (BadInputException e) {
      throw sheet.fault("state '" + sheet.field(state) + "': the probability " + e.getMessage());
    }
  }
}
