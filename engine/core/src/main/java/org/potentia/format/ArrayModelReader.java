package org.potentia.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.function.IOSupplier;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;

/**
 * Reads a NumPy array P[action, state, next state], a block at a time, so that memory follows the
 * entries that are not zero. A row of zeros is an action that the state does not have.
 */
final class ArrayModelReader {
  private static final Pattern USUAL_NAME = Pattern.compile("(?i)(p|t|trans.*)\\.npy");
  private static final int BLOCK = 1 << 13;

  private final String name;
  private final IOSupplier<InputStream> bytes;
  private final NpyHeader header;
  private final int actions;
  private final int states;
  private final MdpBuilder builder;
  private long position;

  private ArrayModelReader(String name, IOSupplier<InputStream> bytes) throws IOException {
    this.name = name;
    this.bytes = bytes;
    header = header(name, bytes);
    List<Long> shape = header.shape();
    if (!isModel(shape)) {
      boolean statesFirst = shape.size() == 3 && shape.get(0).equals(shape.get(2));
      throw new BadInputException(
          name
              + ": the array has shape "
              + shape
              + "; save one of actions x states x states"
              + (statesFirst ? ", as in P.transpose(1, 0, 2)" : ""));
    }
    builder = Mdp.builder().source(name).numberedStates(shape.get(1));
    if (shape.get(0) * shape.get(1) > Integer.MAX_VALUE) {
      throw new BadInputException(name + ": " + shape + " has too many rows; use a CSV table");
    }
    actions = shape.get(0).intValue();
    states = shape.get(1).intValue();
  }

  static Model readArray(Path file) throws IOException {
    return new ArrayModelReader(file.toString(), () -> Files.newInputStream(file)).read();
  }

  static Model readArchive(Path file) throws IOException {
    try (var archive = new ZipFile(file.toFile())) {
      var others = new ArrayList<ZipEntry>(Collections.list(archive.entries()));
      ZipEntry entry = transitionsIn(archive, others);
      others.remove(entry);
      Model model =
          new ArrayModelReader(file.toString(), () -> archive.getInputStream(entry))
              .read()
              .withDetail("array", arrayNames(List.of(entry)).getFirst());
      return others.isEmpty()
          ? model
          : model.withNote("these arrays do not enter POWER: " + Notes.some(arrayNames(others)));
    } catch (ZipException e) {
      throw new BadInputException(
          file + ": this is not a sound .npz archive; write it with numpy.savez", e);
    }
  }

  /** The only array; or the only one of the right shape; or, among those, of a usual name. */
  private static ZipEntry transitionsIn(ZipFile archive, List<ZipEntry> entries)
      throws IOException {
    if (entries.size() == 1) {
      return entries.getFirst();
    }
    var candidates = new ArrayList<ZipEntry>();
    for (ZipEntry entry : entries) {
      try {
        if (isModel(header(entry.getName(), () -> archive.getInputStream(entry)).shape())) {
          candidates.add(entry);
        }
      } catch (BadInputException _) {
        // Not numbers: perhaps the states' names.
      }
    }
    if (candidates.size() > 1) {
      candidates.removeIf(entry -> !USUAL_NAME.matcher(entry.getName()).matches());
    }
    if (candidates.size() != 1) {
      throw new BadInputException(
          archive.getName()
              + ": cannot tell the transitions among "
              + Notes.some(arrayNames(entries))
              + "; save an array of actions x states x states as P, with numpy.savez(file, P=P)");
    }
    return candidates.getFirst();
  }

  private static List<String> arrayNames(List<ZipEntry> entries) {
    return entries.stream().map(entry -> entry.getName().replaceFirst("\\.npy$", "")).toList();
  }

  private static NpyHeader header(String name, IOSupplier<InputStream> bytes) throws IOException {
    try (InputStream in = bytes.get()) {
      return NpyHeader.read(in, name);
    }
  }

  private static boolean isModel(List<Long> shape) {
    return shape.size() == 3 && shape.get(1).equals(shape.get(2)) && !shape.contains(0L);
  }

  private Model read() throws IOException {
    var usedRows = new BitSet();
    if (header.fortranOrder()) {
      // Rows arrive interleaved, but each state's actions are to be listed by number.
      scan((row, _, _) -> usedRows.set(row));
      usedRows.stream().forEach(this::choice);
    }
    builder.shareRead(() -> (double) position / (double) header.elementCount());
    scan(
        (row, next, probability) -> {
          usedRows.set(row);
          builder.add(choice(row), next, probability);
        });
    Model model = Model.of(builder.build());
    int zeroRows = actions * states - usedRows.cardinality();
    return zeroRows == 0
        ? model
        : model.withNote(
            "rows of zeros (" + zeroRows + ") are read as actions that their states do not have");
  }

  /** A row is numbered action * states + state. */
  private int choice(int row) {
    return builder.choice(row % states, Integer.toString(row / states));
  }

  private void scan(Entries entries) throws IOException {
    byte[] block = new byte[BLOCK * header.elementBytes()];
    double[] values = new double[BLOCK];
    try (InputStream in = bytes.get()) {
      in.skipNBytes(header.length());
      long total = header.elementCount();
      for (position = 0; position < total; ) {
        int count = (int) Math.min(BLOCK, total - position);
        int size = count * header.elementBytes();
        if (in.readNBytes(block, 0, size) < size) {
          throw header.truncated(name);
        }
        header.decode(ByteBuffer.wrap(block), header.elementBytes(), values, 0, count);
        for (int i = 0; i < count; i++, position++) {
          if (values[i] != 0) {
            report(values[i], entries);
          }
        }
      }
    }
  }

  private void report(double value, Entries entries) {
    if (header.fortranOrder()) {
      long column = position / actions;
      int row = (int) (position % actions * states + column % states);
      entries.accept(row, (int) (column / states), value);
    } else {
      entries.accept((int) (position / states), (int) (position % states), value);
    }
  }

  private interface Entries {
    void accept(int row, int next, double probability);
  }
}
