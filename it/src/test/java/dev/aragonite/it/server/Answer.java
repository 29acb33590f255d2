package dev.aragonite.it.server;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.calcite.runtime.Hook;

/**
 * What a query returned.
 *
 * @param pushedDown the statements that were sent to databases on the way
 */
record Answer(List<List<Object>> rows, List<String> pushedDown) {
  static Answer of(Connection connection, String sql) throws SQLException {
    Answer answer = new Answer(new ArrayList<>(), new ArrayList<>());
    Consumer<Object> record = sent -> answer.pushedDown().add(sent.toString());
    try (Hook.Closeable hook = Hook.QUERY_PLAN.addThread(record);
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(
              result.getObject(column) instanceof Number number
                  ? new BigDecimal(number.toString())
                  : result.getString(column));
        }
        answer.rows().add(row);
      }
    }
    return answer;
  }

  /** Engines give a quotient different scales, so numbers need agree only to the coarser one. */
  void assertSameRowsAs(Answer reference) {
    assertThat(pushedDown.toString(), rows, hasSize(reference.rows().size()));
    for (int i = 0; i < rows.size(); i++) {
      List<Object> row = rows.get(i);
      List<Object> wanted = reference.rows().get(i);
      boolean same =
          row.size() == wanted.size()
              && IntStream.range(0, row.size())
                  .allMatch(column -> agree(row.get(column), wanted.get(column)));
      assertThat(
          "row " + i + " is " + row + ", not " + wanted + ", from " + pushedDown, same, is(true));
    }
  }

  private static boolean agree(Object left, Object right) {
    if (left instanceof BigDecimal a && right instanceof BigDecimal b) {
      BigDecimal lastDigit =
          BigDecimal.ONE.movePointLeft(Math.max(2, Math.min(a.scale(), b.scale())));
      return a.subtract(b).abs().compareTo(lastDigit) < 0;
    }
    return Objects.equals(left, right);
  }
}
