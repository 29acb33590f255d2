package dev.aragonite.calcite.map;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.aragonite.jdbc.Shop;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuantifiedArrayTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      id = any (array[1, null]) | true null null
      nullif(id, 1) = any (array[2]) | null true false
          cast(null as integer) = any (array[id]) | null null null
          id < all (array[3, null]) | null null false
      id = any (array(select id from item where false)) | false false false
      nullif(id, 1) > all (array(select id from item where false)) | true true true
      id = any (case when id > 1 then array[2, 0] end) | null true false
      """)
  void isThreeValued(String condition, String answers) throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE)) {
      assertThat(
          String.join(" ", Shop.rows(connection, "select " + condition + " from item order by id")),
          is(answers));
    }
  }
}
