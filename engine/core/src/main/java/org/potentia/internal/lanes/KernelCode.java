package org.potentia.internal.lanes;

import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.function.IntConsumer;

/**
 * Writes {@link FloatOps} or {@link DoubleOps} as bytecode, for kernels that are made at run time.
 * Each step works on a row of a {@link LaneArray}, which is known by the first of the local
 * variables that hold its vectors. The code calls the Vector API directly, since HotSpot inlines
 * nothing else into a large method.
 */
public final class KernelCode {
  private static final ClassDesc VECTOR = api("Vector");
  private static final ClassDesc SPECIES = api("VectorSpecies");
  private static final ClassDesc MASK = api("VectorMask");
  private static final ClassDesc MEMORY = ClassDesc.of(MemorySegment.class.getName());
  private static final ClassDesc ORDER = ClassDesc.of(ByteOrder.class.getName());
  private static final ClassDesc ARRAY = ClassDesc.of(LaneArray.class.getName());

  private final CodeBuilder code;
  private final int parts;
  private final long vectorBytes;
  private final TypeKind number;
  private final String name;
  private final String bitsName;
  private final ClassDesc ops;
  private final ClassDesc vector;

  /** For rows of so many vectors, of floats or doubles. */
  public KernelCode(CodeBuilder code, LaneType type, int parts) {
    this.code = code;
    this.parts = parts;
    vectorBytes = type.address(1);
    number = type == LaneType.FLOAT ? TypeKind.FLOAT : TypeKind.DOUBLE;
    name = type == LaneType.FLOAT ? "Float" : "Double";
    bitsName = type == LaneType.FLOAT ? "Int" : "Long";
    ops = ClassDesc.of(KernelCode.class.getPackageName(), name + "Ops");
    vector = api(name + "Vector");
  }

  /** The {@link LaneArray#memory} of the array in a variable. */
  public int memory(int array) {
    code.aload(array).invokevirtual(ARRAY, "memory", MethodTypeDesc.of(MEMORY));
    return keep();
  }

  /** The object in a variable, as an array of this type's numbers. */
  public int numbers(int object) {
    code.aload(object).checkcast(number.upperBound().arrayType());
    return keep();
  }

  /** Fills a row with one of the {@link #numbers}, so many places after an int variable. */
  public int splat(int numbers, int index, int offset) {
    code.getstatic(ops, "SPECIES", SPECIES).aload(numbers);
    code.iload(index).loadConstant(offset).iadd().arrayLoad(number);
    code.invokestatic(vector, "broadcast", MethodTypeDesc.of(vector, SPECIES, number.upperBound()));
    int filled = keep();
    return row(_ -> code.aload(filled));
  }

  /** Loads the row that lies so many rows after the address in a long variable. */
  public int load(int memory, int address, int rows) {
    var type = MethodTypeDesc.of(vector, SPECIES, MEMORY, CD_long, ORDER);
    return row(
        part -> {
          code.getstatic(ops, "SPECIES", SPECIES);
          place(memory, address, rows * parts + part);
          code.invokestatic(vector, "fromMemorySegment", type);
        });
  }

  public void store(int value, int memory, int address, int rows) {
    var type = MethodTypeDesc.of(CD_void, MEMORY, CD_long, ORDER);
    for (int part = 0; part < parts; part++) {
      code.aload(value + part);
      place(memory, address, rows * parts + part);
      code.invokevirtual(vector, "intoMemorySegment", type);
    }
  }

  /** Calls a vector's method, such as {@code add} or {@code neg}, with other rows. */
  public int call(String method, int receiver, int... arguments) {
    var type = MethodTypeDesc.of(vector, Collections.nCopies(arguments.length, VECTOR));
    return row(
        part -> {
          code.aload(receiver + part);
          for (int argument : arguments) {
            code.aload(argument + part);
          }
          code.invokevirtual(vector, method, type);
        });
  }

  public int multiplyAdd(int a, int b, int addend) {
    return VectorSupport.FUSED ? call("fma", a, b, addend) : call("add", call("mul", a, b), addend);
  }

  /** See {@link FloatOps#maxPositive}. */
  public int maxPositive(int a, int b) {
    ClassDesc bits = api(bitsName + "Vector");
    return row(
        part -> {
          for (int each : new int[] {a, b}) {
            code.aload(each + part);
            code.invokevirtual(vector, "reinterpretAs" + bitsName + "s", MethodTypeDesc.of(bits));
          }
          code.invokevirtual(bits, "max", MethodTypeDesc.of(bits, VECTOR));
          code.invokevirtual(bits, "reinterpretAs" + name + "s", MethodTypeDesc.of(vector));
        });
  }

  /** See {@link FloatOps#max}. */
  public int max(int a, int b) {
    return row(
        part -> {
          code.aload(a + part).aload(b + part).aload(a + part).aload(b + part);
          code.invokevirtual(vector, "lt", MethodTypeDesc.of(MASK, VECTOR));
          code.invokevirtual(vector, "blend", MethodTypeDesc.of(vector, VECTOR, MASK));
        });
  }

  /** Gives a row new vectors, which a loop carries. */
  public void assign(int row, int value) {
    for (int part = 0; part < parts; part++) {
      code.aload(value + part).astore(row + part);
    }
  }

  /** Moves the address in a long variable on. */
  public void toNextRow(int address) {
    code.lload(address).loadConstant(parts * vectorBytes).ladd().lstore(address);
  }

  private void place(int memory, int address, int slots) {
    code.aload(memory).lload(address).loadConstant(slots * vectorBytes).ladd();
    code.getstatic(ops, "ORDER", ORDER);
  }

  /** Keeps what the writer leaves on the stack for each part. */
  private int row(IntConsumer writer) {
    int last = 0;
    for (int part = 0; part < parts; part++) {
      writer.accept(part);
      last = keep();
    }
    return last - parts + 1;
  }

  private int keep() {
    int variable = code.allocateLocal(TypeKind.REFERENCE);
    code.astore(variable);
    return variable;
  }

  private static ClassDesc api(String name) {
    return ClassDesc.of("jdk.incubator.vector", name);
  }
}
