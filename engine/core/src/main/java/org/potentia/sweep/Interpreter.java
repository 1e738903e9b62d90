package org.potentia.sweep;

import java.util.Map;
import org.potentia.estimate.Recipe;
import org.potentia.format.ReadOptions;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/**
 * Says what a sweep's settings mean. Each method is given one combination's text by key, from any
 * thread. A {@link BadInputException} that mentions a key is placed at that key's line.
 */
public interface Interpreter {
  /** A model, before it is read. */
  record Source(String name, ReadOptions options) {}

  /** Whether the key has a part in the {@link Source}. */
  boolean shapesModel(String key);

  /** Checks all that can be checked without the model. */
  Source source(Map<String, String> combination);

  Recipe recipe(Map<String, String> combination, Model model);
}
