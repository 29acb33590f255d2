package dev.aragonite.dsl;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.aragonite.testing.Snippets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.util.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles and runs the examples of the builder's page, and compares what they print with the page.
 */
class BuilderManualTest {
  private static final Pattern EXAMPLE =
      Pattern.compile("```java\n([^`]*)```\n(?:\n```text\n([^`]*)```)?");

  @Test
  void eachExamplePrintsWhatThePageShows(@TempDir Path directory) throws Exception {
    List<MatchResult> blocks =
        EXAMPLE.matcher(Files.readString(Path.of("docs/builder.md"))).results().toList();
    List<MatchResult> examples = Util.skip(blocks);
    assertThat(examples, is(not(empty())));
    // The first block has the imports, an empty line, and the statements that all the others
    // follow.
    String[] setUp = blocks.get(0).group(1).split("\n\n", 2);
    String imports =
        """
        import dev.aragonite.diagnostic.AnalysisException;
        import java.math.BigDecimal;
        import java.util.List;
        """;
    String bodies =
        examples.stream()
            .map(example -> "{" + example.group(1) + "out.println(\"---\");}")
            .collect(Collectors.joining("\n"));
    assertThat(
        Snippets.run(imports + setUp[0], setUp[1] + bodies + "connection.close();", directory),
        is(
            examples.stream()
                .map(example -> example.group(2) + "---\n")
                .collect(Collectors.joining())));
  }
}
