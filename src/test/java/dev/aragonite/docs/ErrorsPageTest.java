package dev.aragonite.docs;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps docs/errors.md true. */
class ErrorsPageTest {
  static List<Manual.Row> examples() throws IOException {
    return Manual.rowsOf("errors.md").stream()
        .filter(row -> row.section().equals("Mistakes in a statement"))
        .toList();
  }

  @Test
  void listsEachErrorWithItsSqlState() throws IOException {
    assertThat(
        Manual.rowsOf("errors.md").stream()
            .map(row -> row.name() + " " + row.cells().get(1))
            .sorted()
            .toList(),
        is(
            Arrays.stream(ErrorClass.values())
                .map(error -> error + " " + error.sqlState())
                .sorted()
                .toList()));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("examples")
  void theExampleHasThatErrorAloneAndAtAPlace(Manual.Row row) throws SQLException {
    List<Diagnostic> found = row.run(rules -> rules).diagnostics();
    assertThat(
        found.toString(),
        found.stream().map(error -> error.errorClass().name()).distinct().toList(),
        contains(row.name()));
    assertThat(found.toString(), found.get(0).origin().isKnown(), is(true));
  }
}
