package dev.aragonite.dialect.parser;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlSelect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LexerTest {
  static List<Token> tokens(Dialect dialect, String text) {
    return Stream.generate(dialect.lexer(text)::next)
        .takeWhile(token -> token.kind() != TokenKind.END_OF_TEXT)
        .toList();
  }

  private static String cut(Dialect dialect, String text) {
    return tokens(dialect, text).stream()
        .map(token -> text.substring(token.start(), token.end()))
        .collect(Collectors.joining(" ¦ "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      textBlock =
          """
          a<-1 => a ¦ < ¦ - ¦ 1
          a@-1 => a ¦ @- ¦ 1
          j->>'k'#>>p => j ¦ ->> ¦ 'k' ¦ #>> ¦ p
          a=? and j?|k and ?||s => a ¦ = ¦ ? ¦ and ¦ j ¦ ?| ¦ k ¦ and ¦ ? ¦ || ¦ s
          $1$$a;b$$ $x$ $$ $x$ a$b => $1 ¦ $$a;b$$ ¦ $x$ $$ $x$ ¦ a$b
          '\\' E'\\'' "a""b" => '\\' ¦ E'\\'' ¦ "a""b"
          1/*a/*b*/c*/+2--d => 1 ¦ /*a/*b*/c*/ ¦ + ¦ 2 ¦ --d
          1_000 0xFF 1.e3::int => 1_000 ¦ 0xFF ¦ 1.e3 ¦ :: ¦ int
          """)
  void cutsPostgresql(String text, String expected) {
    assertThat(cut(Dialects.POSTGRESQL, text), is(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      textBlock =
          """
          a<=>b>>>1|>c => a ¦ <=> ¦ b ¦ >>> ¦ 1 ¦ |> ¦ c
          1L 2.5bd 1st 1e2f => 1L ¦ 2.5bd ¦ 1st ¦ 1e2f
          'a\\';' r'\\' "b\\"" => 'a\\';' ¦ r'\\' ¦ "b\\""
          select /*+ h(1) */ /* c */ `a;``` => select ¦ /*+ ¦ h ¦ ( ¦ 1 ¦ ) ¦ */ ¦ /* c */ ¦ `a;```
          """)
  void cutsSpark(String text, String expected) {
    assertThat(cut(Dialects.SPARK, text), is(expected));
  }

  @Test
  void endsTheStatementsOfAScriptWherePsqlDoes() {
    String script =
        """
        \\connect shop; other
        copy t from stdin;
        it's; data
        \\.
        create function f() returns int begin atomic select case when a then 1 end; select 2; end;
        create rule r as on insert to t do (select 1; select 2);
        select (1;
        select 3 \\gset
        """;
    for (String text : List.of(script, "\uFEFF" + script.replace("\n", "\r\n"))) {
      assertThat(
          tokens(Dialects.POSTGRESQL, text).stream()
              .filter(token -> token.kind() == TokenKind.SEMICOLON)
              .map(Token::line)
              .toList(),
          contains(4, 5, 6, 7, 8));
    }
  }

  @Test
  void readsEscapes() {
    assertThat(
        value(Dialects.SPARK, "'\\t\\101\\u00e9\\ud83d\\ude00\\%\\q' \"\\\"\""),
        is("\tAé😀\\%q\""));
    assertThat(value(Dialects.POSTGRESQL, "E'\\x41\\303\\251\\f''\\''"), is("Aé\f''"));
    assertThat(value(Dialects.POSTGRESQL, "U&'\\0041\\+0020AC\\\\'\n'\\n'"), is("A€\\\\n"));
  }

  private static String value(Dialect dialect, String literal) {
    return ((SqlLiteral) ((SqlSelect) dialect.parse("select " + literal)).getSelectList().get(0))
        .getValueAs(String.class);
  }
}
