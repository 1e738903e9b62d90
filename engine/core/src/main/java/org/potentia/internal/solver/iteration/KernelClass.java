package org.potentia.internal.solver.iteration;

import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.function.Consumer;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.lanes.WarmUp;

/**
 * Makes a class of a {@link KernelWriter}'s code, and loads it. Each class has its own loader, so
 * that a kernel no longer in use can be unloaded.
 */
final class KernelClass extends ClassLoader {
  /** The launcher's flags have classes of such names compiled at once. */
  private static final String NAME = UnrolledKernel.class.getPackageName() + ".WrittenKernel";

  private static final ClassDesc PARENT = ClassDesc.of(UnrolledKernel.class.getName());
  private static final ClassDesc ARRAY = ClassDesc.of(LaneArray.class.getName());
  private static final MethodTypeDesc SWEEP =
      MethodTypeDesc.of(
          CD_void, CD_long.arrayType(), CD_Object, CD_int, ARRAY, ARRAY, ARRAY, ARRAY);

  private KernelClass() {
    super(UnrolledKernel.class.getClassLoader());
  }

  /** A new kernel, with a {@link WarmUp} on an entry of zeros. */
  static UnrolledKernel load(LaneType type, int parts, Shape shape, Measure measure, int rows) {
    UnrolledKernel kernel =
        new KernelClass()
            .define(code -> new KernelWriter(code, type, parts, shape, measure).writeSweep());
    int length = shape.codes().size();
    Object weights = type == LaneType.FLOAT ? new float[length] : new double[length];
    var zeros = new LaneArray(type, length + Shape.STRIP + Residuals.ROWS, parts * type.lanes());
    long[] entry = new long[shape.entryLength()];
    WarmUp.run(rows, _ -> kernel.sweep(entry, weights, 0, zeros, zeros, zeros, zeros));
    return kernel;
  }

  private UnrolledKernel define(Consumer<CodeBuilder> sweep) {
    Consumer<CodeBuilder> constructor =
        code -> code.aload(0).invokespecial(PARENT, INIT_NAME, MTD_void).return_();
    byte[] bytes =
        ClassFile.of()
            .build(
                ClassDesc.of(NAME),
                kernel ->
                    kernel
                        .withSuperclass(PARENT)
                        .withMethodBody(INIT_NAME, MTD_void, ACC_PUBLIC, constructor)
                        .withMethodBody("sweep", SWEEP, ACC_PUBLIC, sweep));
    try {
      return (UnrolledKernel)
          defineClass(NAME, bytes, 0, bytes.length).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load a kernel", e);
    }
  }
}
