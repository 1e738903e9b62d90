package org.potentia;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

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
          "theory run rollout",
          "sweep");

  @Test
  void packagesUseOnlyEarlierLayers() {
    for (int layer = 0; layer < LAYERS.size(); layer++) {
      String[] notEarlier = String.join(" ", LAYERS.subList(layer, LAYERS.size())).split(" ", -1);
      for (String name : LAYERS.get(layer).split(" ", -1)) {
        String[] barred =
            Arrays.stream(notEarlier)
                .filter(other -> !other.equals(name))
                .map(other -> "org.potentia." + other + "..")
                .toArray(String[]::new);
        noClasses()
            .that()
            .resideInAPackage("org.potentia." + name + "..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(barred)
            .allowEmptyShould(true)
            .check(LIBRARY);
      }
    }
    slices().matching("org.potentia.(**)").should().beFreeOfCycles().check(LIBRARY);
  }

  @Test
  void onlyKernelsAndLanesTouchTheVectorApi() {
    noClasses()
        .that()
        .resideOutsideOfPackage("org.potentia.lanes")
        .and()
        .haveNameNotMatching(".*\\.(Float|Double)\\w*Kernel")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator..")
        .check(LIBRARY);
  }
}
