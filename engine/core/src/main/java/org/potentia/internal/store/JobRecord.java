package org.potentia.internal.store;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.potentia.store.StoredRun;

/**
 * What {@code run.json} says of one finished job.
 *
 * @param modelId what {@link StoredRun#model} takes
 * @param labels a sweep's leading columns for this job's rows; otherwise empty
 * @param settings the recipe's, by their options' names
 * @param method how it was done: at least {@code solver} and {@code kernel}
 * @param rows how many rows of the table are this job's; they follow those of the job before
 */
public record JobRecord(
    JobName name,
    String modelId,
    Map<String, Object> labels,
    Map<String, Object> settings,
    Map<String, Object> method,
    long samples,
    double seconds,
    long rows) {

  /** How the top of {@code run.json} gives a fact: once if the jobs agree, and else as a list. */
  public static Object oneOrAll(Collection<?> distinct) {
    return distinct.size() == 1 ? distinct.iterator().next() : List.copyOf(distinct);
  }

  public static JobRecord from(Members json) {
    return new JobRecord(
        JobName.parse(json.text("name")).orElseThrow(() -> json.damaged("name")),
        json.text("model_id"),
        json.object("labels").map(),
        json.object("settings").map(),
        json.object("method").map(),
        json.whole("samples"),
        json.number("seconds"),
        json.whole("rows"));
  }

  public Map<String, Object> toJson() {
    var json = new LinkedHashMap<String, Object>();
    json.put("name", name.toString());
    json.put("model_id", modelId);
    json.put("labels", labels);
    json.put("settings", settings);
    json.put("method", method);
    json.put("samples", samples);
    json.put("seconds", seconds);
    json.put("rows", rows);
    return json;
  }
}
