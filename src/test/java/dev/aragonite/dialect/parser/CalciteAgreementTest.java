package dev.aragonite.dialect.parser;

import dev.aragonite.calcite.parse.Positions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.junit.jupiter.api.Test;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.aragonite.testing.TpchQueries;
import org.apache.calcite.sql.dialect.AnsiSqlDialect;
import org.apache.calcite.sql.util.SqlBasicVisitor;

/** On the SQL that both read, our parser makes the tree that Calcite's does. */
class CalciteAgreementTest {
  private static final SqlParser.Config CALCITE = SqlParser.config().withUnquotedCasing(Casing.TO_LOWER);

  @Test
  void onTpch() throws SqlParseException {
    for (int number : TpchQueries.numbers().toArray()) {
      // Ours widens an interval to its value, and calls SUBSTRING by name.
      assertAgree(TpchQueries.sql(number).replace("substring(", "part_of("));
    }
  }

  @Test
  void onGeneratedQueries() throws SqlParseException {
    for (int seed = 0; seed < Integer.getInteger("aragonite.parser.queries", 400); seed++) {
      assertAgree(new RandomSql(seed).query());
    }
  }

  private static void assertAgree(String sql) throws SqlParseException {
    SqlNode expected = SqlParser.create(sql, CALCITE).parseStmt();
    for (Dialect dialect : List.of(Dialects.SPARK, Dialects.POSTGRESQL)) {
      SqlNode actual = SqlParser.create(sql, CALCITE.withParserFactory(dialect)).parseStmt();
      assertThat(sql, text(actual), is(text(expected)));
      assertThat(sql, placesOfNames(actual), is(placesOfNames(expected)));
    }
  }

  /** Each operation is in parentheses, so the text shows the shape. */
  private static String text(SqlNode tree) {
    return tree.toSqlString(AnsiSqlDialect.DEFAULT, true).getSql().replace("`", "").toLowerCase(Locale.ROOT);
  }

  private static List<String> placesOfNames(SqlNode tree) {
    List<String> places = new ArrayList<>();
    tree.accept(
        new SqlBasicVisitor<Void>() {
          @Override
          public Void visit(SqlIdentifier name) {
            places.add(name + " " + Positions.origin(name.getParserPosition(), null) + " to " + name.getParserPosition().getEndColumnNum());
            return null;
          }
        });
    return places;
  }
}
