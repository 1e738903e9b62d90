package org.potentia.internal.model;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** SHA-256 of a sequence of values. Each sequence among them is preceded by its length. */
public final class ContentHash {
  private final MessageDigest digest = sha256();
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 14);

  public static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java platform has SHA-256", e);
    }
  }

  public ContentHash add(int value) {
    room(Integer.BYTES).putInt(value);
    return this;
  }

  public ContentHash add(double value) {
    room(Double.BYTES).putDouble(value);
    return this;
  }

  public ContentHash add(int[] values) {
    add(values.length);
    int done = 0;
    while (done < values.length) {
      int count = Math.min(values.length - done, room(Integer.BYTES).remaining() / Integer.BYTES);
      buffer.asIntBuffer().put(values, done, count);
      buffer.position(buffer.position() + count * Integer.BYTES);
      done += count;
    }
    return this;
  }

  public ContentHash add(double[] values) {
    return add(values.length, i -> values[i]);
  }

  public ContentHash add(int count, IntToDoubleFunction values) {
    add(count);
    for (int i = 0; i < count; i++) {
      add(values.applyAsDouble(i));
    }
    return this;
  }

  public ContentHash add(List<String> names) {
    add(names.size());
    for (String name : names) {
      add(name.length());
      for (int i = 0; i < name.length(); i++) {
        room(Character.BYTES).putChar(name.charAt(i));
      }
    }
    return this;
  }

  /** Ends the sequence. */
  public String hex() {
    digest.update(buffer.flip());
    return HexFormat.of().formatHex(digest.digest());
  }

  private ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      digest.update(buffer.flip());
      buffer.clear();
    }
    return buffer;
  }
}
