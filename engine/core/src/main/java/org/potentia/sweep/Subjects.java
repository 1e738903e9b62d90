package org.potentia.sweep;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import org.potentia.estimate.Subject;
import org.potentia.format.Models;
import org.potentia.format.ReadOptions;
import org.potentia.internal.store.Task;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/**
 * Reads a sweep's models, and keeps the latest with their plans. Where they do not all fit, each is
 * read once to be checked and once more for its jobs.
 */
final class Subjects {
  private static final long MAX_BYTES = Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 8);

  private final SequencedMap<Integer, Subject> kept = new LinkedHashMap<>();
  private final Map<Integer, String> ids = new HashMap<>();
  private long keptBytes;

  synchronized Subject get(int model, String source, ReadOptions options) {
    Subject subject = kept.get(model);
    if (subject == null) {
      subject = new Subject(Models.read(source, options));
      String id = Task.modelId(subject);
      if (!ids.computeIfAbsent(model, _ -> id).equals(id)) {
        throw new BadInputException(
            source + ": the file has changed since the sweep began; run the sweep again");
      }
      keptBytes += bytes(subject.model());
      while (keptBytes > MAX_BYTES && !kept.isEmpty()) {
        keptBytes -= bytes(kept.pollFirstEntry().getValue().model());
      }
      kept.put(model, subject);
    }
    return subject;
  }

  /** Roughly what a model takes, with a solver's copy of its transitions. */
  static long bytes(Model model) {
    return (16L << 10) + 40L * model.mdp().transitionCount() + 64L * model.mdp().stateCount();
  }
}
