package org.potentia.sweep;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.potentia.internal.format.TableHeader;
import org.potentia.internal.store.Task;

/**
 * The columns of a sweep's table: its labels, and then those of every job. A variable's column
 * gives way to a label, and to any job's own column, so that no column holds two things.
 */
final class SweepColumns {
  private final List<String> labels;
  private final Set<TableHeader> headers = new LinkedHashSet<>();
  private final Set<String> ofJobs = new HashSet<>();

  SweepColumns(Collection<String> labels) {
    this.labels = List.copyOf(labels);
  }

  /** Every job is added before anything is asked. */
  void add(Task task) {
    TableHeader header = task.header(task.blankTable());
    if (headers.add(header)) {
      ofJobs.addAll(header.others());
    }
  }

  /** The labels that no job's table has already, as it has gamma. */
  List<String> labels() {
    return labels.stream().filter(label -> !ofJobs.contains(label)).toList();
  }

  List<String> all() {
    Stream<String> tables = headers.stream().flatMap(header -> inSweep(header).columns().stream());
    return Stream.concat(labels().stream(), tables).distinct().toList();
  }

  /** Those of variables whose values are text. */
  List<String> texts() {
    return headers.stream().flatMap(header -> inSweep(header).texts().stream()).distinct().toList();
  }

  /** A job's header under the sweep's names. */
  TableHeader inSweep(TableHeader header) {
    var taken = new ArrayList<>(labels);
    taken.addAll(ofJobs);
    return header.avoiding(taken);
  }
}
