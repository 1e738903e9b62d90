package org.potentia.belief;

import java.util.LinkedHashMap;
import java.util.Map;
import org.potentia.estimate.Job;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.model.BadInputException;

/** POWER or optimality probability of a POMDP's beliefs. */
record BeliefRecipe(Settings settings, BeliefSettings beliefs) implements Recipe {
  @Override
  public Job prepare(Subject subject) {
    throw new BadInputException("beliefs cannot be estimated yet; add --fully-observed");
  }

  @Override
  public Map<String, Object> describe() {
    var map = new LinkedHashMap<>(settings.describe());
    map.put("fully-observed", false);
    map.putAll(beliefs.describe());
    return map;
  }
}
