package dev.aragonite.cli.input;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  private static List<String> split(String text, Quoting quoting) {
    return new Script("test", text).statements(quoting).stream().map(ScriptStatement::sql).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select 'a;b'",
        "select 'it''s;'",
        "select \"a;b\"",
        "select `a;b`",
        "select /* ; ' */ 1",
        "select -- ; '\n1",
        "select e'a\\';b'",
        "select date'\\'",
        "select '\\'",
        "select /*+ hint(a) */ 1"
      })
  void keepsQuotesAndCommentsWhole(String sql) {
    assertThat(split(sql + "; select 2", Quoting.STANDARD), contains(sql, "select 2"));
  }

  @Test
  void followsTheDialectsQuoting() {
    assertThat(
        split("select [it's]]; a]; b", Quoting.BRACKETS), contains("select [it's]]; a]", "b"));
    assertThat(split("select a[']']; b", Quoting.STANDARD), contains("select a[']']", "b"));
    assertThat(split("select 'a\\';'; b", Quoting.BACKSLASH), contains("select 'a\\';'", "b"));
  }

  @Test
  void dropsEmptyStatementsAndTheCommentsBetween() {
    assertThat(
        split(";; -- a\n/* b */ select 1 -- c\n; ; -- d", Quoting.STANDARD), contains("select 1"));
  }

  @Test
  void leavesWhatIsUnclosedToTheParser() {
    assertThat(split("select 1; /* a; b", Quoting.STANDARD), contains("select 1", "/* a; b"));
    assertThat(split("select 'a; b", Quoting.STANDARD), contains("select 'a; b"));
  }

  @Test
  void readsTheSameFromAnyEditor() {
    assertThat(split("\uFEFFselect 'é\r\nb';\r\n", Quoting.STANDARD), contains("select 'é\nb'"));
  }

  @Test
  void refusesTextThatIsNotUtf8() {
    InputStream latin1 = new ByteArrayInputStream(new byte[] {'c', 'a', 'f', (byte) 0xE9});
    MisuseException refusal =
        assertThrows(MisuseException.class, () -> Script.read("a.sql", latin1));
    assertThat(refusal.getMessage(), containsString("a.sql is not UTF-8"));
  }

  @Test
  void movesADiagnosticToItsPlaceInTheScript() {
    ScriptStatement second =
        new Script("test", "\nselect 1; select x,\n  y").statements(Quoting.STANDARD).get(1);
    assertThat(locate(second, new Origin(1, 8, 2, 3)), is(new Origin(2, 18, 3, 3)));
    assertThat(locate(second, Origin.NONE), is(new Origin(2, 11, 2, 11)));
    Origin inView = new Origin(1, 1, 1, 2, new Origin.ViewText("v", "select 1"));
    assertThat(locate(second, inView), is(inView));
  }

  private static Origin locate(ScriptStatement statement, Origin origin) {
    return statement.locate(ErrorClass.COLUMN_NOT_FOUND.at(origin, "x")).origin();
  }
}
