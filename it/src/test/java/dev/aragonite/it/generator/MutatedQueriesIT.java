package dev.aragonite.it.generator;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;

import dev.aragonite.diagnostic.ErrorClass;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Runs spoilt queries. {@code -Dmutants=N} and {@code -Dmutants.seed=S} make a longer run. */
class MutatedQueriesIT {
  @Test
  void eachGivesRowsOrANamedError() throws SQLException {
    int count = Integer.getInteger("mutants", 200);
    Random random = new Random(Long.getLong("mutants.seed", 1));
    List<String> faults = new ArrayList<>();
    int answered = 0;
    try (Connection connection = DriverManager.getConnection(GeneratedQueriesIT.URL)) {
      new Tables(new Random(1)).addTo(connection);
      for (int i = 0; i < count; i++) {
        String query = QueryGenerator.statement(new Choices(random)).sql();
        String sql = Mutations.of(query.replace(ExpressionGenerator.ROW_MARK, ""), random);
        try (Statement statement = connection.createStatement()) {
          // A spoilt recursive query may never end.
          statement.setQueryTimeout(5);
          ResultSet rows = statement.executeQuery(sql);
          while (rows.next()) {
            rows.getString(1);
          }
          answered++;
        } catch (SQLException e) {
          String state = e.getSQLState();
          if (state == null
              || (e instanceof SQLTimeoutException && !sql.contains("RECURSIVE"))
              || state.equals("HY000")
              || state.equals(ErrorClass.INTERNAL_ERROR.sqlState())) {
            faults.add("\n" + e.getMessage() + "\n  " + sql);
          }
        }
      }
    }
    assertThat(faults, empty());
    assertThat(answered, greaterThan(0));
  }
}
