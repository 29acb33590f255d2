package dev.aragonite.analysis.rules;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.jdbc.Shop;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class ResolveUnnestTest {
  @Test
  void unnestsEachRowOfAQuery() throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE)) {
      assertThat(
          Shop.rows(connection, "select * from unnest(select array[id, 0] from item where id < 3)"),
          containsInAnyOrder("1", "0", "2", "0"));
    }
  }

  @Test
  void givesAColumnForTheElements() {
    assertThat(
        analyze("select tag from doc, unnest(tags) as tag"),
        hasPlan(
            """
            Project [tag#5]
            +- Join INNER LATERAL
               +- TableScan s.doc [id#1, tags#2, info#3]
               +- Project [EXPR$0#4 AS tag#5]
                  +- Unnest [EXPR$0#4] [outer(tags#2)]
            """));
  }

  @Test
  void takesACollection() {
    assertFailsAtCarets("select 1 from t, unnest(^a^)", ErrorClass.TYPE_MISMATCH);
  }
}
