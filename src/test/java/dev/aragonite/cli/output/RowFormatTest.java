package dev.aragonite.cli.output;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowFormatTest {
  private static String print(RowFormat format, List<String> columns, Object[]... rows) {
    StringBuilder out = new StringBuilder();
    RowWriter writer = format.open(columns, out::append);
    for (Object[] row : rows) {
      writer.write(Arrays.asList(row));
    }
    writer.finish();
    return out.toString();
  }

  private static Object[] row(Object... values) {
    return values;
  }

  @Test
  void tableAlignsNumbersRightAndTextByItsWidthOnScreen() {
    assertThat(
        print(
            RowFormat.TABLE,
            List.of("name", "n"),
            row("日本語", 1),
            row("e\u0301", null),
            row("a", new BigDecimal("1E+4"))),
        is(
            """
            name   |     n
            -------+------
            日本語 |     1
            e\u0301      |  NULL
            a      | 10000
            (3 rows)
            """));
  }

  @Test
  void tableShowsControlCharactersInsteadOfSendingThem() {
    assertThat(
        print(RowFormat.TABLE, List.of("a"), row("x\n\033[2J")),
        containsString("x\\n\\x1b[2J\n(1 row)"));
  }

  @Test
  void tablePrintsALongResultBeforeItsEnd() {
    List<String> lines = new ArrayList<>();
    RowWriter writer = RowFormat.TABLE.open(List.of("a"), lines::add);
    for (int i = 0; i <= TableWriter.MEASURED_ROWS; i++) {
      writer.write(List.of(i));
    }
    assertThat(lines, hasSize(TableWriter.MEASURED_ROWS + 3));
    writer.finish();
    assertThat(lines, hasSize(TableWriter.MEASURED_ROWS + 4));
  }

  @Test
  void csvQuotesWhatNeedsItAndTellsNullFromEmpty() {
    assertThat(
        print(RowFormat.CSV, List.of("a,b", "c"), row("say \"x\"\n", null), row("", List.of(1, 2))),
        is("\"a,b\",c\n\"say \"\"x\"\"\n\",\n\"\",\"[1,2]\"\n"));
  }

  @Test
  void jsonKeepsTypesAndRepeatedColumns() {
    assertThat(
        print(RowFormat.JSON, List.of("a", "a", "b"), row(new BigDecimal("1.50"), "\"", null)),
        is("{\"a\":1.50,\"a0\":\"\\\"\",\"b\":null}\n"));
  }
}
