package org.potentia.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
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
      "  potentia report rooms",
      "  potentia report rooms --difference gamma=0.9,0.5 --range shared --states 8,8"
    })
final class ReportCommand implements Callable<Integer> {
  @Parameters(paramLabel = "DIR", description = "A folder that was given to --out.")
  private Path folder = Path.of("");

  @Option(
      names = "--pictures",
      paramLabel = "N",
      description =
          "The most slider positions at which each figure is saved, evenly spaced; 0 for none. The page has them all. Default 6.")
  private @Nullable String pictures;

  @Option(
      names = "--at",
      paramLabel = "KEY=V[,V]",
      description =
          "Save pictures only at these values of a setting or variable, as in gamma=0.9,0.99 or key=held. May be repeated.")
  private List<String> at = new ArrayList<>();

  @Option(
      names = "--states",
      paramLabel = "CONDITION",
      description =
          "The states that curves and histograms show, as in 2,3 or 'key=held&agent=(1,1)'. May be repeated.")
  private List<String> states = new ArrayList<>();

  @Option(
      names = "--range",
      paramLabel = "LOW:HIGH",
      description =
          "The ends of the colour scale; or shared, for one that covers every slider position. By default each view has its own.")
  private @Nullable String range;

  @Option(
      names = "--difference",
      paramLabel = "KEY=A,B",
      description =
          "Also draw the results at A less those at B, for a setting or variable, as in slip=0.2,0.")
  private @Nullable String difference;

  @Option(
      names = "--overwrite",
      description = "Replace a page or picture that is yours, or that you have changed.")
  private boolean overwrite;

  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    Map<String, Object> options =
        new HashMap<>(Map.of("overwrite", overwrite, "at", at, "states", states));
    options.compute("pictures", (_, _) -> pictures);
    options.compute("range", (_, _) -> range);
    options.compute("difference", (_, _) -> difference);
    List<Path> files = Report.write(folder, options, output::note);
    output.print(
        Table.lazy(List.of("file"), files.size(), row -> Table.row(files.get(row).toString())));
    return 0;
  }
}
