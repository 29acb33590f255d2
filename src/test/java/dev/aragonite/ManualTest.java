package dev.aragonite;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import dev.aragonite.testing.Snippets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The Java examples of the manual, other than the builder's, each run with what it takes as given.
 */
class ManualTest {
  private static final Pattern BLOCK = Pattern.compile("```java\n([^`]*)```");
  private static final String IMPORTS =
      """
      import dev.aragonite.*;
      import dev.aragonite.calcite.*;
      import dev.aragonite.crosscheck.*;
      import dev.aragonite.testing.Fixtures;
      import java.time.Duration;
      import org.apache.calcite.rel.RelRoot;
      import org.apache.calcite.sql.fun.SqlStdOperatorTable;
      """;

  @TempDir Path directory;

  @Test
  void theReadmeConnectsToTheSample() throws Exception {
    String then =
        """
        try (connection) {
          ResultSet rows = connection.createStatement().executeQuery("select count(*) from region");
          rows.next();
          out.print(rows.getInt(1));
        }
        """;
    assertThat(run(block("README.md", 0) + then), is("5"));
  }

  @ParameterizedTest
  @CsvSource({"README.md, 1", "docs/engines.md, 0"})
  void theConverterGivesRelNodes(String page, int position) throws Exception {
    String given =
        """
        var catalogReader = Fixtures.catalog(Fixtures.schema());
        var operatorTable = SqlStdOperatorTable.instance();
        var validatorConfig = Fixtures.VALIDATOR;
        var sqlNode = Fixtures.parse("select 1 + 2 as three");
        var cluster = Fixtures.cluster();
        """;
    assertThat(
        run(given + block(page, position) + "out.print(root.validatedRowType);"),
        is("RecordType(INTEGER three)"));
  }

  @Test
  void thePreparedStatementFindsItsRow() throws Exception {
    assertThat(run(block("docs/jdbc.md", 0)), is("BRAZIL\n"));
  }

  @Test
  void theCrossCheckPrintsADisagreement() throws Exception {
    String program =
        """
        String sql = "select cast(array['abc'] as varchar(2) array)";
        try (var connection = DriverManager.getConnection("jdbc:aragonite:")) {
          %s
        }
        """;
    assertThat(run(program.formatted(block("docs/cross-check.md", 0))), containsString("[abc]"));
  }

  @Test
  void theRuleIsTheOneThatTheExampleEngineRuns() throws IOException {
    assertThat(
        Files.readString(Path.of("it/src/test/java/dev/aragonite/it/engine/KeepTenantRows.java")),
        containsString(block("docs/writing-rules.md", 0)));
  }

  private String run(String statements) throws Exception {
    return Snippets.run(IMPORTS, statements, directory);
  }

  private static String block(String page, int position) throws IOException {
    return BLOCK.matcher(Files.readString(Path.of(page))).results().toList().get(position).group(1);
  }
}
