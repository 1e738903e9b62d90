package org.potentia.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.potentia.report.Report;
import org.potentia.table.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = "Draws a folder of results: report.html, and each figure as PNG and SVG.",
    footer = {
      "",
      "Example:",
      "  potentia estimate datasets/rooms.txt --gamma 0.5,0.9 --out rooms",
      "  potentia report rooms"
    })
final class ReportCommand implements Callable<Integer> {
  @Parameters(paramLabel = "DIR", description = "A folder that was given to --out.")
  private Path folder = Path.of("");

  @Option(
      names = "--pictures",
      paramLabel = "N",
      description =
          "The most slider positions at which each figure is saved, evenly spaced; 0 for none. The page has them all. Default 6.")
  private int pictures = 6;

  @Option(
      names = "--overwrite",
      description = "Replace a page or picture that is yours, or that you have changed.")
  private boolean overwrite;

  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    List<Path> files = Report.write(folder, pictures, overwrite, output::note);
    output.print(
        Table.lazy(List.of("file"), files.size(), row -> Table.row(files.get(row).toString())));
    return 0;
  }
}
