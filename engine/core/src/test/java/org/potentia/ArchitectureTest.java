package org.potentia;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.potentia.testing.Folders;

/** Holds the arrows of docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses LIBRARY =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("org.potentia");

  /** A package may use only those of earlier layers. */
  private static final List<String> LAYERS =
      List.of(
          "model table",
          "format generate exact lanes",
          "reward solver",
          "estimate",
          "belief pair store",
          "theory rollout",
          "run",
          "sweep");

  @Test
  void packagesUseOnlyEarlierLayers() {
    for (int layer = 0; layer < LAYERS.size(); layer++) {
      String[] notEarlier = String.join(" ", LAYERS.subList(layer, LAYERS.size())).split(" ", -1);
      for (String name : LAYERS.get(layer).split(" ", -1)) {
        String[] barred =
            Arrays.stream(notEarlier)
                .filter(other -> !other.equals(name))
                .flatMap(other -> Arrays.stream(packages(other)))
                .toArray(String[]::new);
        noClasses()
            .that()
            .resideInAnyPackage(packages(name))
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(barred)
            .check(LIBRARY);
      }
    }
    slices().matching("org.potentia.internal.(**)").should().beFreeOfCycles().check(LIBRARY);
  }

  /** A subject's public packages and its internal ones. */
  private static String[] packages(String subject) {
    return new String[] {
      "org.potentia." + subject + "..", "org.potentia.internal." + subject + ".."
    };
  }

  /** In all modules. It reads the source, since this module cannot see the others' classes. */
  @Test
  void fewTypesArePublic() throws IOException {
    List<String> types = new ArrayList<>();
    try (var files = Files.walk(Folders.ROOT.resolve("engine"))) {
      for (Path file : files.filter(ArchitectureTest::isOutsideInternal).toList()) {
        if (Files.readString(file).contains("\npublic ")) {
          types.add(file.getFileName().toString());
        }
      }
    }
    assertTrue(types.contains("Power.java") && types.size() <= 70, types.size() + ": " + types);
  }

  private static boolean isOutsideInternal(Path file) {
    String path = Folders.ROOT.relativize(file).toString().replace('\\', '/');
    return path.matches("engine/\\w+/src/main/java/.*\\.java") && !path.contains("/internal/");
  }

  @Test
  void onlyKernelsAndLanesTouchTheVectorApi() {
    noClasses()
        .that()
        .resideOutsideOfPackage("org.potentia.internal.lanes")
        .and()
        .haveNameNotMatching(".*\\.(Float|Double)\\w*Kernel")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator..")
        .check(LIBRARY);
  }
}
