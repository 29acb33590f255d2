package dev.aragonite.it;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import dev.aragonite.cli.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a real process shows: the launcher, the locale, pipes and the class path. */
class LauncherIT {
  @Test
  void runsFromAnyDirectoryThroughALink(@TempDir Path directory) throws Exception {
    Files.createSymbolicLink(directory.resolve("link"), Path.of("aragonite").toAbsolutePath());
    Files.writeString(directory.resolve("a b.sql"), "select count(*) as n from nation;");
    Run run =
        Shell.run(
            "cd \"$HERE\" && ./link query --format csv -f 'a b.sql'",
            Map.of("HERE", directory.toString()));
    assertThat(run, is(new Run(0, "n\n25\n", "")));
  }

  @Test
  void keepsAccentsUnderThePosixLocale(@TempDir Path directory) throws Exception {
    Path sql = Files.writeString(directory.resolve("a.sql"), "select upper('é') || '日本' as \"ü\"");
    Run run =
        Shell.run(
            "./aragonite query --format csv \"$(cat \"$SQL\")\"",
            Map.of("LC_ALL", "C", "SQL", sql.toString()));
    assertThat(run.output(), is("ü\nÉ日本\n"));
  }

  @Test
  void stopsWhenItsReaderDoes() throws Exception {
    Run run =
        Shell.run(
            "./aragonite query --format csv 'select 1 as a from lineitem, orders, part' | head -2",
            Map.of());
    assertThat(run, is(new Run(0, "a\n1\n", "")));
  }

  @Test
  void modelFindsItsFunctionOnTheGivenClassPath(@TempDir Path directory) throws Exception {
    Path source =
        Files.writeString(
            directory.resolve("Twice.java"),
            "public class Twice { public static int eval(int n) { return 2 * n; } }");
    assertThat(
        ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()), is(0));
    Files.writeString(
        directory.resolve("model.json"),
        "{version: '1.0', defaultSchema: 's', schemas: [{name: 's', functions: [{name: 'twice', className: 'Twice'}]}]}");
    String command =
        "./aragonite query --format csv --model \"$HERE/model.json\" 'select twice(21) as n'";
    Map<String, String> environment = Map.of("HERE", directory.toString());
    assertThat(Shell.run(command, environment).misuse(), containsString("--classpath"));
    assertThat(Shell.run(command + " --classpath \"$HERE\"", environment).output(), is("n\n42\n"));
  }
}
