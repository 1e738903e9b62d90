package org.potentia.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A fenced block of a Markdown page. */
record Fence(String language, String text) {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```$");

  static List<Fence> readAll(Path page) throws IOException {
    return BLOCK
        .matcher(Files.readString(page))
        .results()
        .map(block -> new Fence(block.group(1), block.group(2)))
        .toList();
  }

  /** A page's text outside its blocks. */
  static String prose(Path page) throws IOException {
    return BLOCK.matcher(Files.readString(page)).replaceAll("");
  }

  /** The lines of all blocks in a language. */
  static List<String> code(List<Fence> fences, String language) {
    return fences.stream()
        .filter(fence -> fence.language.equals(language))
        .flatMap(fence -> fence.text.lines())
        .toList();
  }

  /** What those blocks are said to print: the lines of each text block that comes next. */
  static List<String> output(List<Fence> fences, String language) {
    List<String> lines = new ArrayList<>();
    for (int i = 1; i < fences.size(); i++) {
      if (fences.get(i - 1).language.equals(language) && fences.get(i).language.equals("text")) {
        lines.addAll(fences.get(i).text.lines().toList());
      }
    }
    return lines;
  }
}
