package org.potentia.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.potentia.internal.store.SafeFiles;
import org.potentia.model.BadInputException;

/**
 * Which of the user's files a command may replace.
 *
 * @param overwrite whether it may replace one that has the very name of a file that it writes
 * @param inputs the files that it reads, which it never replaces or moves
 */
public record Permission(boolean overwrite, List<Path> inputs) {
  public static final Permission NONE = new Permission(false, List.of());

  /** Takes as an input each of a command's arguments that names a file. */
  public static Permission of(boolean overwrite, Collection<?> arguments) {
    return new Permission(
        overwrite,
        arguments.stream()
            .map(argument -> new File(String.valueOf(argument)))
            .filter(File::isFile)
            .map(File::toPath)
            .toList());
  }

  /** Refuses unless the name is free, or the file that has it may be replaced. */
  public void require(Path file) throws IOException {
    require(file, "the file exists; choose another name");
  }

  public void require(Path file, String complaint) throws IOException {
    if (Files.isDirectory(file, NOFOLLOW_LINKS)) {
      throw SafeFiles.inTheWay(file);
    }
    requireNoInput(file);
    if (!overwrite && SafeFiles.isTaken(file)) {
      throw new BadInputException(file + ": " + complaint + ", or add --overwrite");
    }
  }

  public void requireNoInput(Path file) throws IOException {
    for (Path input : inputs) {
      if (Files.exists(file) && Files.exists(input) && Files.isSameFile(file, input)) {
        throw new BadInputException(
            file + " is an input of this command, and would be replaced; write somewhere else");
      }
    }
  }
}
