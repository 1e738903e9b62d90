import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.constant.ClassDesc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A build step: copies the static helpers that compiled kernels call into the kernels themselves.
 *
 * <p>HotSpot stops inlining ordinary methods once a compilation holds 18,000 nodes, which a dozen
 * vector operations reach. Each vector that then crosses a call goes to the heap, and the kernel
 * runs five times slower. The Vector API's own methods are exempt from the limit, so a kernel that
 * calls only those is safe wherever it is compiled. Results are the same without this step.
 */
final class InlineKernelHelpers {
  private static final String KERNEL = "((Float|Double|Scalar)\\w*Kernel|VectorRandomBits)";
  private static final String HELPER_OWNER = ".*/((Float|Double|Scalar)Ops|" + KERNEL + ")";

  private final Path classes;

  private InlineKernelHelpers(Path classes) {
    this.classes = classes;
  }

  /** Rewrites the kernels under the folder of classes that is the one argument. */
  public static void main(String[] args) throws IOException {
    var inliner = new InlineKernelHelpers(Path.of(args[0]));
    try (Stream<Path> files = Files.walk(inliner.classes)) {
      for (Path file : files.toList()) {
        if (file.getFileName().toString().matches(KERNEL + "\\.class")) {
          inliner.rewrite(file);
        }
      }
    }
  }

  private void rewrite(Path file) throws IOException {
    var hierarchy = ClassHierarchyResolver.ofResourceParsing(ClassLoader.getSystemClassLoader());
    ClassFile format = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(hierarchy));
    ClassTransform inline = ClassTransform.transformingMethodBodies(this::emit);
    Files.write(file, format.transformClass(format.parse(file), inline));
  }

  private void emit(CodeBuilder code, CodeElement element) {
    if (element instanceof InvokeInstruction call
        && call.opcode() == Opcode.INVOKESTATIC
        && call.owner().asInternalName().matches(HELPER_OWNER)) {
      code.block(block -> emitBody(block, call));
    } else {
      code.with(element);
    }
  }

  /** Emits the called method's instructions, with locals and labels of their own. */
  private void emitBody(CodeBuilder code, InvokeInstruction call) {
    CodeAttribute body = bodyOf(call);
    int base = code.allocateLocal(TypeKind.INT);
    for (int i = 1; i < body.maxLocals(); i++) {
      code.allocateLocal(TypeKind.INT);
    }
    List<ClassDesc> parameters = call.typeSymbol().parameterList();
    int slot = parameters.stream().mapToInt(type -> TypeKind.from(type).slotSize()).sum();
    for (ClassDesc parameter : parameters.reversed()) {
      slot -= TypeKind.from(parameter).slotSize();
      code.storeLocal(TypeKind.from(parameter), base + slot);
    }
    Map<Label, Label> labels = new HashMap<>();
    Label end = code.newLabel();
    for (CodeElement element : body) {
      switch (element) {
        case LoadInstruction load -> code.loadLocal(load.typeKind(), base + load.slot());
        case StoreInstruction store -> code.storeLocal(store.typeKind(), base + store.slot());
        case IncrementInstruction add -> code.iinc(base + add.slot(), add.constant());
        case BranchInstruction jump ->
            code.branch(jump.opcode(), labels.computeIfAbsent(jump.target(), _ -> code.newLabel()));
        case LabelTarget target ->
            code.labelBinding(labels.computeIfAbsent(target.label(), _ -> code.newLabel()));
        case ReturnInstruction _ -> code.goto_(end);
        case TableSwitchInstruction _, LookupSwitchInstruction _ ->
            throw new IllegalStateException("a kernel's static helper may not switch: " + call);
        case Instruction instruction -> emit(code, instruction);
        default -> {} // Line numbers and names of locals stay those of the caller.
      }
    }
    code.labelBinding(end);
  }

  private CodeAttribute bodyOf(InvokeInstruction call) {
    try {
      ClassModel owner =
          ClassFile.of().parse(classes.resolve(call.owner().asInternalName() + ".class"));
      for (MethodModel method : owner.methods()) {
        if (method.methodName().equalsString(call.name().stringValue())
            && method.methodTypeSymbol().equals(call.typeSymbol())
            && method.code().orElseThrow() instanceof CodeAttribute body
            && body.exceptionHandlers().isEmpty()) {
          return body;
        }
      }
      throw new IllegalStateException("a kernel's static helper may not catch: " + call);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
