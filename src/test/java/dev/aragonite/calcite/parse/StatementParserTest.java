package dev.aragonite.calcite.parse;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.config.Lex;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatementParserTest {
  private final StatementParser parser = new StatementParser(SqlParser.config());

  private Diagnostic errorOf(String sql) {
    AnalysisException error = assertThrows(AnalysisException.class, () -> parser.parse(sql));
    assertThat(error.getCause(), nullValue());
    return error.diagnostics().get(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"select 1;", "\uFEFFselect 1", "-- é\r\nselect 1 ; -- done\r\n", "select 1;;"})
  void acceptsTextAsPeopleSaveIt(String sql) {
    assertThat(parser.parse(sql).toString(), is("SELECT 1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          select a from t where | Unexpected end of the statement | 21
          select a from t wher x = 1 | Unexpected 'x' | 22
          select a, from t | Unexpected 'from' | 11
          selec 1 | Non-query expression encountered in illegal context | 1
          select 'abc | Unexpected ''' | 8
          select a # b | Unexpected character | 10
          select 1; select 2 | A second statement begins | 11
          /* nothing */ | The statement is empty | 1
          select 1 /* open | Unexpected end of the statement | 16
          select a from t order a | Unexpected 'a' | 23
          select a from t group by (a | Unexpected end of the statement | 27
          """)
  void namesAndPlacesSyntaxErrors(String sql, String message, int column) {
    Diagnostic error = errorOf(sql);
    assertThat(error.message() + "@" + error.origin().column(), is(message + "@" + column));
    assertThat(error.sqlState(), is("42601"));
    assertThat(error.toString().length(), lessThan(200));
  }

  @Test
  void saysWhatIsExpectedWhenTheListIsShort() {
    assertThat(errorOf("select a from t order a").help(), is("Expected 'BY'"));
    assertThat(errorOf("select a as value from t").help(), containsString("keyword"));
  }

  @Test
  void countsLinesAcrossCarriageReturns() {
    assertThat(errorOf("select a\r\nfrom t\r\nwher x y").origin(), is(new Origin(3, 6, 3, 6)));
  }

  @Test
  void parsesAChainTooLongForTheCallersStack() throws InterruptedException {
    String sql = "select 1 from t where a" + "+a".repeat(5_000) + " or b";
    List<SqlKind> kinds = new ArrayList<>();
    Thread small =
        new Thread(
            null,
            () -> kinds.add(((SqlSelect) parser.parse(sql)).getWhere().getKind()),
            "small",
            256 << 10);
    small.start();
    small.join();
    assertThat(kinds, contains(SqlKind.OR));
  }

  @Test
  void aChainOfOrsMayPassTheLimitsOfOtherChains() {
    String sql =
        "select 1 from t where a"
            + " or a like 'x'".repeat(TextLimits.MAX_CHAINED_OPERATORS / 2 + 1);
    assertThat(((SqlSelect) parser.parse(sql)).getWhere().getKind(), is(SqlKind.OR));
  }

  @Test
  void parsesUpToTheNestingLimit() {
    int depth = TextLimits.MAX_BRACKET_DEPTH;
    String sql = "select * from (".repeat(depth) + "select 1" + ")".repeat(depth);
    assertThat(parser.parse(sql).getKind(), is(SqlKind.SELECT));
  }

  static Stream<String> pastALimit() {
    return Stream.of(
        "select '" + "x".repeat(TextLimits.MAX_CHARACTERS) + "'",
        "select 1" + ",1".repeat(TextLimits.MAX_TOKENS / 2),
        "select " + "(".repeat(1_001) + "1" + ")".repeat(1_001),
        "select 1" + "+1".repeat(TextLimits.MAX_CHAINED_OPERATORS + 1),
        "select 1" + "+a[1]".repeat(TextLimits.MAX_CHAINED_SPECIAL_OPERATORS + 1),
        "select 1" + " union select 1".repeat(TextLimits.MAX_CHAINED_OPERATORS + 1),
        "select " + "case when a then ".repeat(200_000) + "1");
  }

  @Test
  void refusesTextPastALimit() {
    assertThat(
        pastALimit().map(sql -> errorOf(sql).errorClass()).toList(),
        everyItem(is(ErrorClass.LIMIT_EXCEEDED)));
  }

  @Test
  void quotedTextAndCommentsDoNotCountTowardLimits() {
    String brackets = "(".repeat(2_000);
    String sql =
        "select '"
            + brackets
            + "' as [it's] /* "
            + brackets
            + " */, '"
            + brackets
            + "' -- "
            + brackets;
    SqlNode select = new StatementParser(SqlParser.config().withLex(Lex.SQL_SERVER)).parse(sql);
    assertThat(((SqlSelect) select).getSelectList().size(), is(2));
  }

  @Test
  void stopsWaitingForALongParseWhenCancelled() {
    String sql = "select 1" + ", 1".repeat(20_000);
    AnalysisException error =
        assertThrows(AnalysisException.class, () -> parser.parse(sql, () -> true));
    assertThat(error.diagnostics().get(0).errorClass(), is(ErrorClass.CANCELLED));
  }

  @Test
  void givesTheTextThatCalcitesOwnParserTakes() {
    assertThat(
        parser.bareText("\uFEFFselect ';'\r\nfrom t\r; -- end"), is("select ';'\r\nfrom t\r"));
    assertThat(parser.bareText("select ';'"), is("select ';'"));
  }

  @Test
  void placesAnErrorInItsView() {
    Origin.ViewText view = new Origin.ViewText("S.V", "select from");
    AnalysisException error = assertThrows(AnalysisException.class, () -> parser.parseView(view));
    assertThat(error.diagnostics().get(0).origin().view(), is(view));
  }
}
