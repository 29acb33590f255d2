package dev.aragonite.jdbc;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnfitOperandsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          select regexp_contains(name, x'01') from item | 42883
          select to_date(x'01', 'YYYY') | 42883
          select json_value(name, id returning integer) from item | 42883
          select cast(name as date format x'01') from item | 42883
          select rpad(x'01', 3, name) from item | 42883
          select to_date(name, 'YYYY') from item | 22007
          """)
  void getANamedError(String sql, String state) throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE + "fun=postgresql,bigquery,mysql")) {
      SQLException error = assertThrows(SQLException.class, () -> Shop.rows(connection, sql));
      assertThat(error.toString(), error.getSQLState(), is(state));
    }
  }
}
