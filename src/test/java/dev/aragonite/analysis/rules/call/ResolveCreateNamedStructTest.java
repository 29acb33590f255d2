package dev.aragonite.analysis.rules.call;

import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.SparkFixtures;
import org.junit.jupiter.api.Test;

class ResolveCreateNamedStructTest {
  @Test
  void namesFieldsAfterColumnsOrPositions() {
    assertThat(
        SparkFixtures.analyze(
            "select struct(id, info.age, 1) as s, named_struct('k', id) as n from doc"),
        hasPlan(
            """
            Project [struct(id: id#1, age: info#3.age, col3: 1) AS s#4, struct(k: id#1) AS n#5]
            +- TableScan s.doc [id#1, tags#2, info#3]
            """));
  }

  @Test
  void takesTheColumnsOfAStar() {
    assertThat(
        SparkFixtures.analyze("select struct(t.*) as s from t"),
        hasPlan(
            """
            Project [struct(a: a#1, b: b#2) AS s#3]
            +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void needsAValueForEachName() {
    SparkFixtures.assertFailsAtCarets(
        "select ^named_struct('a', 1, 'b')^", ErrorClass.INVALID_CALL);
  }

  @Test
  void needsConstantNames() {
    SparkFixtures.assertFailsAtCarets(
        "select named_struct(^name^, 1) from emp", ErrorClass.INVALID_CALL);
  }
}
