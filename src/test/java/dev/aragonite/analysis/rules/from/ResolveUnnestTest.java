package dev.aragonite.analysis.rules.from;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.is;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.jdbc.Shop;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResolveUnnestTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      select * from unnest(array[1, 2, 3], array['a']) with ordinality order by 3 | 1,a,1 2,null,2 3,null,3
      select * from unnest(array[1], array[2, 3], map[4, 5, 6, 7, 8, 9]) order by 3 | 1,2,4,5 null,3,6,7 null,null,8,9
      select id, x, y from item, unnest(case when id = 1 then array[id] end, array[7]) u(x, y) order by 1 | 1,1,7 2,null,7 3,null,7
      """)
  void readsSeveralCollectionsSideBySide(String sql, String rows) throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE)) {
      assertThat(String.join(" ", Shop.rows(connection, sql)), is(rows));
    }
  }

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
