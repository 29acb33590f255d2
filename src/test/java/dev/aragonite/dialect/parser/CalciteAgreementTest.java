package dev.aragonite.dialect.parser;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import dev.aragonite.testing.TpchQueries;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.dialect.AnsiSqlDialect;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.junit.jupiter.api.Test;

/** On the SQL that both read, our parser makes the tree that Calcite's does. */
class CalciteAgreementTest {
  private static final SqlParser.Config CALCITE =
      SqlParser.config().withUnquotedCasing(Casing.TO_LOWER);

  @Test
  void onTpch() throws SqlParseException {
    for (int number : TpchQueries.numbers().toArray()) {
      // Ours calls SUBSTRING by name, and Spark has no DECIMAL before a string.
      assertAgree(
          TpchQueries.sql(number)
              .replace("substring(", "part_of(")
              .replaceAll("(?i)decimal '", "date '"));
    }
  }

  @Test
  void onGeneratedQueries() throws SqlParseException {
    int queries = Integer.getInteger("aragonite.parser.queries", 400);
    int compared = 0;
    for (int seed = 0; seed < queries; seed++) {
      String sql = new RandomSql(seed).query();
      if (calciteReads(sql)) {
        assertAgree(sql);
        compared++;
      }
    }
    assertThat(compared, greaterThan(queries / 2));
  }

  /** It refuses a subquery in some places where the dialects have one. */
  private static boolean calciteReads(String sql) {
    try {
      SqlParser.create(sql, CALCITE).parseStmt();
      return true;
    } catch (SqlParseException e) {
      return false;
    }
  }

  private static void assertAgree(String sql) throws SqlParseException {
    SqlNode expected = SqlParser.create(sql, CALCITE).parseStmt();
    // To PostgreSQL, UNNEST is a function like any other, and 2e3 is exact.
    boolean differs = sql.toLowerCase(Locale.ROOT).matches("(?s).*(unnest|\\de\\d).*");
    for (Dialect dialect :
        differs ? List.of(Dialects.SPARK) : List.of(Dialects.SPARK, Dialects.POSTGRESQL)) {
      SqlNode actual = SqlParser.create(sql, CALCITE.withParserFactory(dialect)).parseStmt();
      assertSame(sql, text(actual), text(expected));
      assertNamesSpanTheirText(actual, sql);
    }
  }

  /** A failure shows the texts from shortly before they part. */
  private static void assertSame(String sql, String actual, String expected) {
    int from = Math.max(0, Arrays.mismatch(actual.toCharArray(), expected.toCharArray()) - 60);
    assertThat(sql, actual.substring(from), is(expected.substring(from)));
  }

  /** Each operation is in parentheses, so the text shows the shape. */
  private static String text(SqlNode tree) {
    return tree.toSqlString(AnsiSqlDialect.DEFAULT, true)
        .getSql()
        .replace("`", "")
        .toLowerCase(Locale.ROOT);
  }

  private static void assertNamesSpanTheirText(SqlNode tree, String sql) {
    List<String> lines = sql.lines().toList();
    tree.accept(
        new SqlBasicVisitor<Void>() {
          @Override
          public Void visit(SqlIdentifier name) {
            SqlParserPos at = name.getParserPosition();
            String written =
                lines
                    .get(at.getLineNum() - 1)
                    .substring(at.getColumnNum() - 1, at.getEndColumnNum());
            assertThat(sql, written.toLowerCase(Locale.ROOT), is(name.toString()));
            return null;
          }
        });
  }
}
