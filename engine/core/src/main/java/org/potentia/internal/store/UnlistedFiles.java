package org.potentia.internal.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.InflaterInputStream;
import org.potentia.internal.format.array.NpyHeader;
import org.potentia.internal.table.JsonText;
import org.potentia.model.BadInputException;
import org.potentia.store.StoredRun;

/**
 * Knows Potentia's files by their content, in a folder that has no {@link Manifest}: one from
 * release 0.1.0, or one that was copied without its hidden files.
 */
final class UnlistedFiles {
  private static final Pattern CONTENTS =
      Pattern.compile("<script type=\"application/zlib\" id=\"contents\">([\\w+/=]+)</script>");

  private UnlistedFiles() {}

  static List<Path> ofRun(RunPaths layout) throws IOException {
    List<Path> files = new ArrayList<>();
    Optional<Members> status = Members.readIfOurs(layout.status());
    if (status.isPresent() && isAsWritten(layout.status(), status.get())) {
      files.add(layout.status());
    }
    if (Members.readIfOurs(layout.record(), "jobs")
        .filter(json -> json.has(RunFacts.TABLE_CRC))
        .isPresent()) {
      StoredRun run = StoredRun.open(layout.root());
      files.add(layout.record());
      if (run.isIntact()) {
        files.add(run.tableFile());
      }
      files.addAll(arrays(layout, run));
    }
    return files;
  }

  private static boolean isAsWritten(Path file, Members status) throws IOException {
    try {
      return Arrays.equals(
          StatusFile.of(StatusFile.read(status)).bytes(), Files.readAllBytes(file));
    } catch (BadInputException _) {
      return false;
    }
  }

  /**
   * The arrays whose shapes are the record's. A user's own rewards may well have that shape too, so
   * they count only beside such a {@code power.npy}.
   */
  private static List<Path> arrays(RunPaths layout, StoredRun run) throws IOException {
    List<Path> found = new ArrayList<>();
    Path power = layout.array("power");
    if (!SafeFiles.isPlainFile(power)) {
      return found;
    }
    List<JobRecord> jobs = run.jobs();
    long samples = SampleArrays.mostSamples(jobs);
    if (startsWithAxes(power, jobs.size(), samples)) {
      for (String kind : run.jobArrays()) {
        if (startsWithAxes(layout.array(kind), jobs.size(), samples)) {
          found.add(layout.array(kind));
        }
      }
      if (startsWithAxes(layout.array("rewards"), samples)) {
        found.add(layout.array("rewards"));
      }
    }
    return found;
  }

  /** Whether the file is an array as Potentia writes one, with these axes and one more. */
  private static boolean startsWithAxes(Path file, long... axes) throws IOException {
    long rows = Arrays.stream(axes).reduce(1, Math::multiplyExact);
    if (rows == 0 || !SafeFiles.isPlainFile(file)) {
      return false;
    }
    long[] shape = Arrays.copyOf(axes, axes.length + 1);
    // Headers are padded, so that the last axis does not change their length.
    shape[axes.length] =
        (Files.size(file) - NpyHeader.ofDoubles(shape).length) / Double.BYTES / rows;
    byte[] header = NpyHeader.ofDoubles(shape);
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(header, in.readNBytes(header.length));
    }
  }

  /** A page with a report's table of contents, and the pictures that this lists. */
  static List<Path> ofReport(RunPaths layout) throws IOException {
    Optional<List<Members>> figures = figures(layout.page());
    if (figures.isEmpty()) {
      return List.of();
    }
    List<Path> files = new ArrayList<>(List.of(layout.page()));
    var names = new PictureNames();
    for (Members figure : figures.get()) {
      for (Members setting : figure.objects("settings")) {
        String name = names.next(figure.text("name"), setting.map());
        List<Path> pair = List.of(layout.picture(name + ".png"), layout.picture(name + ".svg"));
        if (pair.stream().allMatch(SafeFiles::isPlainFile)) {
          files.addAll(pair);
        }
      }
    }
    return files;
  }

  private static Optional<List<Members>> figures(Path page) throws IOException {
    if (!SafeFiles.isPlainFile(page)) {
      return Optional.empty();
    }
    try (Stream<String> lines = Files.lines(page, ISO_8859_1)) {
      return lines
          .map(CONTENTS::matcher)
          .filter(Matcher::matches)
          .findFirst()
          .flatMap(found -> unpack(page, found.group(1)));
    }
  }

  /** The contents are a title, the run's facts and the figures. */
  private static Optional<List<Members>> unpack(Path page, String packed) {
    try (var in =
        new InflaterInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(packed)))) {
      String json = "{\"parts\":" + new String(in.readAllBytes(), UTF_8) + "}";
      // A rollout's page has no record among its facts.
      return JsonText.read(new StringReader(json)).get("parts") instanceof List<?> parts
              && parts.size() == 3
              && parts.get(1) instanceof Map<?, ?> facts
              && facts.containsKey(RunFacts.TABLE_CRC)
          ? Optional.of(new Members(page, Map.of("figures", parts.get(2))).objects("figures"))
          : Optional.empty();
    } catch (IOException | IllegalArgumentException _) {
      return Optional.empty();
    }
  }
}
