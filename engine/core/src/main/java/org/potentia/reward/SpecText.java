package org.potentia.reward;

import java.util.ArrayList;
import java.util.List;
import org.potentia.internal.format.Numbers;
import org.potentia.model.BadInputException;

/** The punctuation of specs: brackets, quotes and separators. */
final class SpecText {
  private SpecText() {}

  /** Such as {@code same(a,b)}. */
  static String call(String word, List<String> names) {
    return word + "(" + String.join(",", names.stream().map(SpecText::quote).toList()) + ")";
  }

  /** A name as a spec writes it: in quotes, unless it reads back the same without. */
  static String quote(String name) {
    boolean plain = !name.isEmpty() && name.equals(Numbers.strip(name));
    int depth = 0;
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      depth += nesting(c);
      plain &= depth >= 0 && "\";=".indexOf(c) < 0 && (c != ',' || depth > 0);
    }
    return plain && depth == 0 ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  static String head(String call) {
    int open = call.indexOf('(');
    return open < 0 ? call : Numbers.strip(call.substring(0, open));
  }

  static List<String> arguments(String call) {
    int open = call.indexOf('(');
    if (open < 0) {
      return List.of();
    }
    if (!call.endsWith(")")) {
      throw new BadInputException("'" + call + "' must end in ')'; put ';' between clauses");
    }
    String inside = call.substring(open + 1, call.length() - 1);
    return inside.isBlank() ? List.of() : split(inside, ',');
  }

  static String unquote(String name) {
    boolean quoted = name.length() >= 2 && name.startsWith("\"") && name.endsWith("\"");
    return quoted ? name.substring(1, name.length() - 1).replace("\"\"", "\"") : name;
  }

  /** Splits at the separators that are outside quotes and brackets, and strips the pieces. */
  static List<String> split(String text, char separator) {
    var pieces = new ArrayList<String>();
    boolean quoted = false;
    int depth = 0;
    int start = 0;
    for (int i = 0; i < text.length() && depth >= 0; i++) {
      char c = text.charAt(i);
      quoted ^= c == '"';
      depth += quoted ? 0 : nesting(c);
      if (c == separator && !quoted && depth == 0) {
        pieces.add(Numbers.strip(text.substring(start, i)));
        start = i + 1;
      }
    }
    if (quoted || depth != 0) {
      throw new BadInputException(
          "the "
              + (quoted ? "quotes" : "brackets")
              + " in '"
              + text
              + "' do not pair up; if one belongs to a state's name, put the name in double quotes"
              + " and double any inside it");
    }
    pieces.add(Numbers.strip(text.substring(start)));
    return pieces;
  }

  private static int nesting(char c) {
    return switch (c) {
      case '(', '[', '{' -> 1;
      case ')', ']', '}' -> -1;
      default -> 0;
    };
  }

  /** How many more brackets the text opens than it closes, outside quotes. */
  static int depth(String text) {
    boolean quoted = false;
    int depth = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      quoted ^= c == '"';
      depth += quoted ? 0 : nesting(c);
    }
    return depth;
  }
}
