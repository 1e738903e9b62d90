package org.potentia.internal.lanes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.potentia.testing.Folders;
import org.potentia.testing.Kernels;

/** Reads what the build made of each kernel. The command line's {@code KernelsTest} runs it. */
class KernelBuildTest {
  /**
   * What keeps its meaning for floats in a twin: a member of {@code Float}, or a literal with an
   * exponent or many digits. The largest float serves as infinity in any type.
   */
  private static final Pattern FLOAT_CONSTANT =
      Pattern.compile("\\bFloat\\.(?!MAX_VALUE)|([pPeE][-+]?\\d+|\\d{4})[fF]\\b");

  static List<Path> kernels() throws IOException {
    return Kernels.sources();
  }

  static List<Path> twins() throws IOException {
    return kernels().stream()
        .filter(file -> Kernels.name(file).matches(".*\\.(Double|Scalar)\\w+"))
        .toList();
  }

  /**
   * Write {@code Math.ulp((float) 1.0)}, whose cast the build replaces, not {@code Math.ulp(1f)}.
   */
  @ParameterizedTest
  @MethodSource("twins")
  void aTwinComputesNothingInFloats(Path source) throws IOException {
    assertEquals(
        List.of(),
        Files.readAllLines(source).stream().filter(FLOAT_CONSTANT.asPredicate()).toList());
    assertEquals(List.of(), code(source).filter(KernelBuildTest::takesFloats).toList());
  }

  /** The launcher's flags pick kernels by name, and a thread waits while one is compiled. */
  @Test
  void onlyVectorCodeIsNamedAsAKernel() throws IOException {
    var named = Pattern.compile("(\\w*Kernel|Vector\\w+)\\.java");
    var kernel = Pattern.compile("jdk\\.incubator\\.vector|(interface|abstract class) \\w+Kernel");
    try (Stream<Path> files = Files.walk(Folders.ROOT.resolve("engine/core/src/main/java"))) {
      List<Path> matching =
          files.filter(file -> named.matcher(file.getFileName().toString()).matches()).toList();
      assertFalse(matching.isEmpty());
      for (Path file : matching) {
        assertTrue(kernel.matcher(Files.readString(file)).find(), file.toString());
      }
    }
  }

  private static boolean takesFloats(CodeElement element) {
    return element instanceof InvokeInstruction call
        ? call.type().stringValue().replaceAll("L[^;]*;", "").contains("F")
        : element instanceof Instruction other && other.opcode().name().matches("F.*|.2F");
  }

  /** Only the vectors' own methods are sure to be inlined by HotSpot. */
  @ParameterizedTest
  @MethodSource("kernels")
  void noVectorCrossesACall(Path source) throws IOException {
    assertEquals(List.of(), code(source).filter(KernelBuildTest::passesVectors).toList());
  }

  private static boolean passesVectors(CodeElement element) {
    return element instanceof InvokeInstruction call
        && call.type().stringValue().contains("Vector;")
        && !call.owner().asInternalName().matches("jdk/incubator/.*|.*/ScalarVector");
  }

  private static Stream<CodeElement> code(Path source) throws IOException {
    String file = "/" + Kernels.name(source).replace('.', '/') + ".class";
    try (var in = KernelBuildTest.class.getResourceAsStream(file)) {
      List<CodeElement> code =
          ClassFile.of().parse(in.readAllBytes()).methods().stream()
              .flatMap(method -> method.code().orElseThrow().elementStream())
              .toList();
      assertFalse(code.isEmpty());
      return code.stream();
    }
  }
}
