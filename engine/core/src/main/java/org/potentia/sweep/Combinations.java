package org.potentia.sweep;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import org.potentia.model.BadInputException;
import org.potentia.sweep.SweepFile.Axis;
import org.potentia.sweep.SweepFile.Value;

/** Numbers a file's combinations. The last key varies fastest, and a model's jobs are adjacent. */
final class Combinations {
  private static final int MOST = 1_000_000;

  private final SweepFile file;
  private final List<Axis> axes;
  private final int[] strides;
  private final int size;
  private final int jobsPerModel;

  Combinations(SweepFile file) {
    this.file = file;
    this.axes =
        file.axes().stream()
            .sorted(
                Comparator.comparing((Axis axis) -> !isModel(axis))
                    .thenComparing(axis -> !SweepOptions.shapesModel(axis.key())))
            .toList();
    if (axes.isEmpty() || !isModel(axes.getFirst())) {
      throw file.fault(0, "no model is named; add a line such as 'model: [a.txt, b.txt]'");
    }
    axes.forEach(this::requireDistinct);
    double count = axes.stream().mapToDouble(a -> a.values().size()).reduce(1, (a, b) -> a * b);
    if (count > MOST) {
      throw file.fault(
          0,
          String.format(
              Locale.ROOT,
              "%,.0f combinations, and the limit is %,d; split the sweep",
              count,
              MOST));
    }
    size = (int) count;
    strides = new int[axes.size()];
    for (int i = 0; i < strides.length; i++) {
      strides[i] = (i == 0 ? size : strides[i - 1]) / axes.get(i).values().size();
    }
    long shaping =
        axes.stream().filter(a -> isModel(a) || SweepOptions.shapesModel(a.key())).count();
    jobsPerModel = strides[(int) shaping - 1];
  }

  private static boolean isModel(Axis axis) {
    return axis.key().equals(SweepFile.MODEL);
  }

  private void requireDistinct(Axis axis) {
    Set<String> seen = new HashSet<>();
    // The table tells events apart by their names alone.
    boolean named = axis.key().equals("event");
    for (Value value : axis.values()) {
      String label = named ? value.label().split(":", 2)[0].strip() : value.label();
      if (!seen.add(label)) {
        throw file.fault(
            value.line(),
            "'%s' lists '%s' twice; %s one"
                .formatted(axis.key(), label, named ? "rename" : "remove"));
      }
    }
  }

  int size() {
    return size;
  }

  /** A number that jobs share if they have the same model, read in the same way. */
  int model(int job) {
    return job / jobsPerModel;
  }

  Map<String, String> texts(int job) {
    var texts = new LinkedHashMap<String, String>();
    for (int axis = 0; axis < axes.size(); axis++) {
      String text = value(job, axis).text();
      if (text != null) {
        texts.put(axes.get(axis).key(), text);
      }
    }
    return texts;
  }

  /** The model and the swept settings. */
  Map<String, Object> labels(int job) {
    var labels = new LinkedHashMap<String, Object>();
    for (int axis = 0; axis < axes.size(); axis++) {
      if (axis == 0 || axes.get(axis).swept()) {
        // A world has a variable named agent, which has a column too.
        String key = axes.get(axis).key();
        labels.put(key.equals("agent") ? "agent_kind" : key, value(job, axis).label());
      }
    }
    return labels;
  }

  /** Such as {@code model rooms.txt, gamma 0.9}. */
  String describe(int job) {
    return labels(job).entrySet().stream()
        .map(label -> label.getKey() + " " + label.getValue())
        .collect(Collectors.joining(", "));
  }

  /** Every key's value, or list of values, as the file gives it. */
  Map<String, Object> settings() {
    var settings = new LinkedHashMap<String, Object>();
    for (Axis axis : axes) {
      List<String> labels = axis.values().stream().map(Value::label).toList();
      settings.put(axis.key(), axis.swept() ? labels : labels.getFirst());
    }
    return settings;
  }

  /** Throws the fault of a failed job, if it has a value with which no job works. */
  void refuseHopeless(SortedMap<Integer, BadInputException> faults) {
    for (int axis = axes.size() - 1; axis >= 0; axis--) {
      int[] failures = new int[axes.get(axis).values().size()];
      for (var fault : faults.entrySet()) {
        if (++failures[position(fault.getKey(), axis)] == size / failures.length) {
          throw place(fault.getKey(), fault.getValue());
        }
      }
    }
  }

  /** Places a job's fault at the first of its keys that the file has, or else at the model. */
  BadInputException place(int job, BadInputException fault) {
    List<String> keys = axes.stream().map(Axis::key).toList();
    int blamed =
        fault.keys().stream().filter(keys::contains).findFirst().map(keys::indexOf).orElse(0);
    return fault.at(file.path().toString(), value(job, blamed).line());
  }

  private Value value(int job, int axis) {
    return axes.get(axis).values().get(position(job, axis));
  }

  private int position(int job, int axis) {
    return job / strides[axis] % axes.get(axis).values().size();
  }
}
