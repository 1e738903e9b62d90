package org.potentia.internal.format.array;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.potentia.model.BadInputException;

/**
 * The start of a NumPy {@code .npy} file, as {@code numpy.lib.format} defines it.
 *
 * @param type NumPy's code for an element, such as {@code f8}
 * @param fortranOrder whether the first index varies fastest in the file, in place of the last
 * @param length the bytes before the first element
 */
public record NpyHeader(
    String type, ByteOrder order, boolean fortranOrder, List<Long> shape, int length) {
  private static final byte[] MAGIC = "\u0093NUMPY".getBytes(ISO_8859_1);
  private static final int ALIGNMENT = 64;
  private static final int LONGEST = 10_000;
  private static final Set<String> TYPES =
      Set.of("f2", "f4", "f8", "b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8");
  private static final Pattern TYPE = Pattern.compile("'descr' *: *'([<>|])([^']*)'");
  private static final Pattern FORTRAN = Pattern.compile("'fortran_order' *: *True");
  private static final Pattern SHAPE = Pattern.compile("'shape' *: *\\(([\\dL, ]*)\\)");
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  /** The header of an array of little-endian doubles in C order. */
  public static byte[] ofDoubles(long... shape) {
    String sizes =
        Arrays.toString(shape).replace("[", "").replace("]", shape.length == 1 ? "," : "");
    String text = "{'descr': '<f8', 'fortran_order': False, 'shape': (" + sizes + "), }";
    int start = MAGIC.length + 2 + Short.BYTES;
    int length = Math.ceilDiv(start + text.length() + 1, ALIGNMENT) * ALIGNMENT;
    String padded = text + " ".repeat(length - start - text.length() - 1) + "\n";
    return ByteBuffer.allocate(length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(MAGIC)
        .put(new byte[] {1, 0})
        .putShort((short) padded.length())
        .put(padded.getBytes(ISO_8859_1))
        .array();
  }

  /** Reads a header, and leaves the stream at the first element. */
  static NpyHeader read(InputStream in, String name) throws IOException {
    NpyHeader header = ofAnyType(in, name);
    if (header.type.equals("O")) {
      throw new BadInputException(
          name
              + ": the array holds Python objects, not real numbers; save array.astype(float), or"
              + " sparse matrices with scipy.sparse.save_npz(file, scipy.sparse.vstack(matrices))");
    }
    if (!TYPES.contains(header.type)) {
      throw new BadInputException(
          name + ": the array does not hold plain real numbers; save array.astype(float)");
    }
    return header;
  }

  /** Reads an array that is one short ASCII word, as bytes or as Unicode. */
  static String readWord(InputStream in, String name) throws IOException {
    ofAnyType(in, name);
    return new String(in.readNBytes(ALIGNMENT), ISO_8859_1).replace("\0", "");
  }

  private static NpyHeader ofAnyType(InputStream in, String name) throws IOException {
    byte[] start = in.readNBytes(MAGIC.length + 2);
    if (Arrays.mismatch(start, MAGIC) != MAGIC.length || start.length < MAGIC.length + 2) {
      throw damaged(name);
    }
    int lengthBytes = start[MAGIC.length] == 1 ? Short.BYTES : Integer.BYTES;
    int textLength =
        ByteBuffer.wrap(Arrays.copyOf(in.readNBytes(lengthBytes), Integer.BYTES))
            .order(ByteOrder.LITTLE_ENDIAN)
            .getInt();
    if (textLength < 0 || textLength > LONGEST) {
      throw damaged(name);
    }
    String text = new String(in.readNBytes(textLength), ISO_8859_1).replace('"', '\'');
    Matcher type = TYPE.matcher(text);
    List<Long> shape = shape(text, name);
    boolean plain = type.find();
    return new NpyHeader(
        plain ? type.group(2) : "",
        plain && type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
        FORTRAN.matcher(text).find(),
        shape,
        start.length + lengthBytes + textLength);
  }

  private static List<Long> shape(String text, String name) {
    Matcher shape = SHAPE.matcher(text);
    if (!shape.find()) {
      throw damaged(name);
    }
    try {
      List<Long> sizes =
          DIGITS
              .matcher(shape.group(1))
              .results()
              .map(MatchResult::group)
              .map(Long::valueOf)
              .toList();
      if (sizes.stream().reduce((long) Double.BYTES, Math::multiplyExact) < Long.MAX_VALUE / 2) {
        return sizes;
      }
    } catch (NumberFormatException | ArithmeticException _) {
      // No file is so large.
    }
    throw damaged(name);
  }

  private static BadInputException damaged(String name) {
    return new BadInputException(name + ": this is not a NumPy array; write it with numpy.save");
  }

  /** The fault of a file that ends before its last element. */
  BadInputException truncated(String name) {
    return new BadInputException(
        name + ": the file is too short for its shape " + shape + "; save or copy it again");
  }

  long elementCount() {
    return shape.stream().reduce(1L, Math::multiplyExact);
  }

  int elementBytes() {
    return type.charAt(1) - '0';
  }

  /** Converts {@code count} elements from the bytes' start, which lie {@code step} bytes apart. */
  void decode(ByteBuffer bytes, int step, double[] into, int offset, int count) {
    bytes.order(order);
    int size = elementBytes();
    char kind = type.charAt(0);
    for (int i = 0; i < count; i++) {
      int at = i * step;
      into[offset + i] = kind == 'f' ? real(bytes, at, size) : whole(bytes, at, size, kind == 'i');
    }
  }

  private static double real(ByteBuffer bytes, int at, int size) {
    return switch (size) {
      case 2 -> Float.float16ToFloat(bytes.getShort(at));
      case 4 -> bytes.getFloat(at);
      default -> bytes.getDouble(at);
    };
  }

  private static double whole(ByteBuffer bytes, int at, int size, boolean signed) {
    long bits =
        switch (size) {
          case 1 -> bytes.get(at);
          case 2 -> bytes.getShort(at);
          case 4 -> bytes.getInt(at);
          default -> bytes.getLong(at);
        };
    return signed || bits >= 0 ? (double) bits : (double) bits + Math.scalb(1.0, Byte.SIZE * size);
  }
}
