package org.potentia.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "convert",
    description = "Writes a model as CSV (the default) or Graphviz.",
    footer = {"", "Example:", "  potentia convert datasets/rooms.txt --slip 0.2 --out rooms.csv"})
final class ConvertCommand implements Callable<Integer> {
  @Mixin private final ModelOptions modelOptions = new ModelOptions();
  @Mixin private final ModelDestination destination = new ModelDestination();
  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    destination.write(modelOptions.read(output), output);
    return 0;
  }
}
