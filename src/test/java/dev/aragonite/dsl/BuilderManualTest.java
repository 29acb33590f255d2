package dev.aragonite.dsl;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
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
    Path source =
        Files.writeString(
            directory.resolve("Examples.java"), program(blocks.get(0).group(1), examples));
    assertThat(
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                null,
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                source.toString()),
        is(0));

    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {directory.toUri().toURL()}, getClass().getClassLoader())) {
      loader
          .loadClass("Examples")
          .getMethod("run", PrintStream.class)
          .invoke(null, new PrintStream(printed, true, StandardCharsets.UTF_8));
    }
    assertThat(
        printed.toString(StandardCharsets.UTF_8),
        is(
            examples.stream()
                .map(example -> example.group(2) + "---\n")
                .collect(Collectors.joining())));
  }

  /**
   * The first block has the imports, an empty line, and the statements that all the examples
   * follow.
   */
  private static String program(String setUp, List<MatchResult> examples) {
    String[] parts = setUp.split("\n\n", 2);
    String bodies =
        examples.stream()
            .map(
                example ->
                    "{" + example.group(1).replace("System.out", "out") + "out.println(\"---\");}")
            .collect(Collectors.joining("\n"));
    return """
        import dev.aragonite.diagnostic.AnalysisException;
        import java.math.BigDecimal;
        import java.sql.*;
        import java.util.List;
        %s
        public class Examples {
          public static void run(java.io.PrintStream out) throws Exception {
            %s
            %s
            connection.close();
          }
        }
        """
        .formatted(parts[0], parts[1], bodies);
  }
}
