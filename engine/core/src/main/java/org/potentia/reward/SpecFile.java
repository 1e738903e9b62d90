package org.potentia.reward;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.format.TextFiles;
import org.potentia.model.BadInputException;

/**
 * Reads a spec from a file. A line's end also ends a clause, unless a bracket is open, and paths
 * start from the file's folder.
 */
final class SpecFile {
  /** A spec's text is copied as it is split, and each clause becomes several objects. */
  private static final int HEAP_PER_CHARACTER = 40;

  /** Where a comment may start. A '#' may also stand for the cells drawn with it. */
  private static final Pattern COMMENT =
      Pattern.compile("^#(?!\\h*(?:=\\h*\\p{L}|[,)]))|(?<=\\s)#(?= +[^ =|&,)]|$)|(?<!\\S)//");

  private SpecFile() {}

  static Rewards read(Path file) {
    var spec = new Specs(file.resolveSibling(""));
    List<String> lines = text(file).lines().map(SpecFile::withoutComment).toList();
    int first = 0;
    try {
      for (int last = 0, depth = 0; last < lines.size(); last++) {
        depth += SpecText.depth(lines.get(last));
        if (depth <= 0 || last == lines.size() - 1) {
          String clauses = String.join(" ", lines.subList(first, last + 1)).strip();
          if (!clauses.isEmpty()) {
            spec.add(clauses);
          }
          first = last + 1;
        }
      }
      return spec.rewards();
    } catch (BadInputException e) {
      throw e.at(file.toString(), first < lines.size() ? first + 1 : 0);
    }
  }

  private static String text(Path file) {
    long most = Math.min(Runtime.getRuntime().maxMemory() / HEAP_PER_CHARACTER, 1 << 29);
    try (Reader reader = TextFiles.open(file)) {
      var text = new StringWriter();
      BadInputException.require(
          IOUtils.copyLarge(reader, text, 0, most) < most,
          file
              + ": this is too long a spec for the heap; for a file of reward vectors, drop the @");
      return text.toString();
    } catch (IOException | UncheckedIOException e) {
      throw TextFiles.unreadable(file, e);
    }
  }

  /** What is within quotes starts none. */
  private static String withoutComment(String line) {
    String text = Numbers.strip(line);
    Matcher comment = COMMENT.matcher(text);
    long quotes = 0;
    for (int from = 0; comment.find(); from = comment.start()) {
      quotes += text.substring(from, comment.start()).chars().filter(c -> c == '"').count();
      if (quotes % 2 == 0) {
        return text.substring(0, comment.start());
      }
    }
    return text;
  }
}
