package dev.aragonite;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.properties.HasOwner;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.aragonite.analysis.Profile;
import dev.aragonite.calcite.Dialect;
import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlNode;
import org.junit.jupiter.api.Test;

class LayersTest {
  /** Each layer may use those before it. The empty name is the package of the entry points. */
  private static final List<String> LAYERS =
      List.of(
          "tree",
          "diagnostic",
          "expression",
          "plan",
          "rule",
          "catalog",
          "analysis",
          "explain",
          "lineage",
          "calcite",
          "dialect",
          "engine",
          "database",
          "session",
          "crosscheck",
          "jdbc",
          "dsl",
          "",
          "cli");

  static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importUrl(Aragonite.class.getProtectionDomain().getCodeSource().getLocation());

  private static String[] packages(List<String> layers) {
    return layers.stream()
        .map(layer -> layer.isEmpty() ? "dev.aragonite" : "dev.aragonite." + layer + "..")
        .toArray(String[]::new);
  }

  @Test
  void everyClassIsInALayer() {
    noClasses().should().resideOutsideOfPackages(packages(LAYERS)).check(CLASSES);
  }

  @Test
  void noLayerUsesALaterOne() {
    for (int layer = 1; layer < LAYERS.size(); layer++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(LAYERS.subList(0, layer)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(LAYERS.subList(layer, layer + 1)))
          .check(CLASSES);
    }
  }

  @Test
  void thePackagesFormNoCycle() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void noPackageHasOverFiftyFiles() {
    Map<String, Long> files =
        CLASSES.stream()
            .filter(JavaClass::isTopLevelClass)
            .collect(groupingBy(JavaClass::getPackageName, counting()));
    assertThat(
        files.entrySet().stream().filter(entry -> entry.getValue() > 50).toList(), is(empty()));
  }

  @Test
  void theFoundationsKnowNothingOfCalcite() {
    noClasses()
        .that()
        .resideInAnyPackage(packages(List.of("tree", "diagnostic", "rule")))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.calcite..")
        .check(CLASSES);
  }

  @Test
  void theAnalyzerKnowsNoRelNodeAndNoSqlNode() {
    noClasses()
        .that()
        .resideInAnyPackage(packages(LAYERS.subList(0, LAYERS.indexOf("calcite"))))
        .should()
        .dependOnClassesThat(
            DescribedPredicate.describe("are Calcite's trees", LayersTest::isCalciteTree))
        .check(CLASSES);
  }

  private static boolean isCalciteTree(JavaClass type) {
    return type.isAssignableTo(RelNode.class)
        || (type.isAssignableTo(SqlNode.class) && !type.isEquivalentTo(SqlIntervalQualifier.class));
  }

  @Test
  void rulesAndMappersAskForFeaturesAndNotForAProfile() {
    noClasses()
        .that()
        .resideInAnyPackage(
            packages(List.of("analysis", "calcite.*", "dialect.parser", "engine", "database")))
        .and()
        .doNotBelongToAnyOf(Profile.class)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Profile.class, Dialect.class)
        .check(CLASSES);
  }

  @Test
  void rulesAndMappersOnlyPassAnOriginOn() {
    noClasses()
        .that()
        .resideInAnyPackage(
            packages(List.of("analysis.rules", "calcite.map", "calcite.typing", "dialect.*.rules")))
        .should()
        .callMethodWhere(
            JavaCall.Predicates.target(
                HasOwner.Predicates.With.owner(JavaClass.Predicates.equivalentTo(Origin.class))))
        .check(CLASSES);
  }

  @Test
  void thereAreNoThreadLocals() {
    noClasses()
        .should()
        .callConstructor(ThreadLocal.class)
        .orShould()
        .beAssignableTo(ThreadLocal.class)
        .check(CLASSES);
  }
}
