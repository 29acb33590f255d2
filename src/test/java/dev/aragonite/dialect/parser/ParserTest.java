package dev.aragonite.dialect.parser;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.calcite.parse.Positions;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.avatica.util.Quoting;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.util.Litmus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParserTest {
  private static Diagnostic errorOf(String sql) {
    return assertThrows(AnalysisException.class, () -> Dialects.SPARK.parse(sql))
        .diagnostics()
        .get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      textBlock =
          """
          select a, ^from^ t => Unexpected 'from'
          select f(a ^b^) => Expected ',' or ')'
          select case when a then 1 ^from^ t => Expected WHEN, ELSE or END
          select a from t group ^a^ => Expected BY
          select cast(a as ^)^ => Expected a type
          select a from t ^where^ => Unexpected end of the statement
          select ^'^a => This quote is not closed
          select 1 ^/^* a => This comment is not closed
          select ^“^a” => LEFT DOUBLE QUOTATION MARK
          select a ^'secret'^ => Unexpected string
          select 1; ^select^ 2 => A second statement begins
          from t |> ^having^ a => Expected a pipe operator
          select interval '1' ^hour to day^ => No interval runs from HOUR to DAY
          """)
  void saysWhatIsWrongAndWhere(String marked, String message) {
    Diagnostic error = errorOf(marked.replace("^", ""));
    assertThat(error.toString(), containsString(message));
    assertThat(
        error.origin(), is(new Origin(1, marked.indexOf('^') + 1, 1, marked.lastIndexOf('^') - 1)));
  }

  @Test
  void goesOnWithTheNextStatement() {
    SqlParser parser = SqlParser.create("select (1;\nselect 2;\nselec 3;", Dialects.SPARK.config());
    AnalysisException errors =
        (AnalysisException) assertThrows(SqlParseException.class, parser::parseStmtList).getCause();
    assertThat(
        errors.diagnostics().stream().map(error -> error.origin().line()).toList(), contains(1, 3));
  }

  @Test
  void aCallSpansFromItsFirstTokenToItsLast() {
    SqlSelect select = (SqlSelect) Dialects.SPARK.parse("select (a + b) *\r\n  f('x\ny') z");
    SqlCall product = ((SqlCall) select.getSelectList().get(0)).operand(0);
    assertThat(Positions.origin(product.getParserPosition(), null), is(new Origin(1, 8, 3, 3)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          a || b + c => (a || b) + c => a || (b + c)
          a = b in (c) => (a = b) in (c) => a = (b in (c))
          a ^ b * c => a ^ (b * c) => (a ^ b) * c
          -1::int => (-1)::int => -(1::int)
          1 from t, u join v on p => 1 from t , u join v on p => 1 from t, (u join v on p)
          """)
  void eachDialectHasItsOwnPrecedence(String text, String spark, String postgresql) {
    assertThat(same(Dialects.SPARK, text, spark), is(true));
    assertThat(same(Dialects.SPARK, text, postgresql), is(false));
    assertThat(same(Dialects.POSTGRESQL, text, postgresql), is(true));
  }

  private static boolean same(Dialect dialect, String one, String other) {
    return dialect
        .parse("select " + one)
        .equalsDeep(dialect.parse("select " + other), Litmus.IGNORE);
  }

  @ParameterizedTest
  @CsvSource({
    "'', ' or a'",
    "'', ' + 1'",
    "'', '[0]'",
    "'', ' like a'",
    "'', ' union select 1'",
    "' from t', ' join t'",
    "'', ' |> limit 1'"
  })
  void readsALongChain(String head, String link) {
    String sql = "select a" + head + link.repeat(100_000);
    assertThat(Dialects.SPARK.parse(sql).getParserPosition().getEndColumnNum(), is(sql.length()));
  }

  @ParameterizedTest
  @CsvSource({
    "'(', ')', 1000",
    "'(select ', ')', 1000",
    "'not ', '', 9990",
    "'case when a then ', ' end', 9990"
  })
  void readsNestingUpToItsLimit(String opener, String closer, int depth) {
    assertThat(
        Dialects.SPARK
            .parse("select " + opener.repeat(depth) + "a" + closer.repeat(depth))
            .getKind(),
        is(SqlKind.SELECT));
    assertThat(
        errorOf("select " + opener.repeat(depth + 20) + "a" + closer.repeat(depth + 20))
            .errorClass(),
        is(ErrorClass.LIMIT_EXCEEDED));
  }

  @Test
  void keepsTheQuotesAndCaseThatItIsGiven() throws SqlParseException {
    SqlParser.Config config =
        Dialects.SPARK
            .config()
            .withQuoting(Quoting.DOUBLE_QUOTE)
            .withUnquotedCasing(Casing.TO_UPPER);
    assertThat(
        ((SqlIdentifier) SqlParser.create("a.\"b\".`c`", config).parseExpression()).names,
        contains("A", "b", "c"));
  }
}
