package dev.aragonite.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code check} has for a project's build. */
class BuildCheckTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path project;

  @Test
  void readsADirectoryInTheOrderOfItsNumbers() throws IOException {
    List<String> inOrder =
        List.of("a/z.sql", "a_b.SQL", "V1__a.sql", "V1.1__a.sql", "V2__a.sql", "V10__a.sql");
    for (String name : inOrder) {
      write(name, "select nosuch from region");
    }
    write("notes.txt", "not SQL");
    write(".cache/old.sql", "not SQL");
    List<String> files = new ArrayList<>();
    for (String line : check("--format", "json").out().lines().toList()) {
      files.add(project.relativize(Path.of(JSON.readTree(line).get("file").asText())).toString());
    }
    assertThat(files, is(inOrder));
  }

  @Test
  void aDirectoryWithoutScriptsIsMisuse() {
    assertThat(check().misuse(), containsString("there is no .sql file in"));
  }

  @Test
  void writesSarif() throws IOException {
    write("my report.sql", "select 1;\nselect r_nam from region");
    Run run = check("--format", "sarif");
    JsonNode result = JSON.readTree(run.out()).at("/runs/0/results/0");
    assertThat(run.status(), is(1));
    assertThat(result.get("ruleId").asText(), is("COLUMN_NOT_FOUND"));
    assertThat(result.at("/message/text").asText(), endsWith("\nDid you mean 'r_name'?"));
    JsonNode place = result.at("/locations/0/physicalLocation");
    assertThat(place.at("/artifactLocation/uri").asText(), endsWith("/my%20report.sql"));
    assertThat(
        place.get("region").toString(),
        is("{\"startLine\":2,\"startColumn\":8,\"endLine\":2,\"endColumn\":13}"));
  }

  @Test
  void aCleanRunIsASarifLogWithoutResults() throws IOException {
    String log = Run.of("check", "--format", "sarif", "select 1").output();
    assertThat(JSON.readTree(log).at("/runs/0/results").toString(), is("[]"));
  }

  @Test
  void aNameCannotBeginAnotherGithubCommand() throws IOException {
    write("a,b.sql", "select nosuch, U&\"50%\\000a::add-mask::x\" from region");
    assertThat(
        check("--format", "github").out().replace(project + "/", "").lines().toList(),
        contains(
            is(
                "::error file=a%2Cb.sql,line=1,endLine=1,col=8,endColumn=13,title=COLUMN_NOT_FOUND::Column 'nosuch' not found"),
            endsWith("::Column '50%25%0A::add-mask::x' not found")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          -- aragonite: ignore COLUMN_NOT_FOUND\\nselect a from region; select b from region | b
          select a from region; -- aragonite: ignore column_not_found: for now\\nselect b from region | b
          select a from region;\\n-- aragonite: ignore COLUMN_NOT_FOUND\\nselect b from region | a
          select a from region; -- first\\n-- aragonite: ignore COLUMN_NOT_FOUND\\nselect b from region | a
          select f(1), a /* aragonite: ignore FUNCTION_NOT_FOUND, COLUMN_NOT_FOUND */ from region; select b from region | b
          -- aragonite: ignore FUNCTION_NOT_FOUND\\nselect f(1), b from region | b
          select '-- aragonite: ignore COLUMN_NOT_FOUND', b from region | b
          """)
  void aCommentSilencesTheErrorsThatItNamesInItsStatement(String script, String left) {
    for (String profile : List.of("calcite", "spark")) {
      Run run =
          Run.with(
              script.replace("\\n", "\n"),
              Map.of(),
              false,
              "check",
              "--profile",
              profile,
              "--format",
              "json");
      assertThat(
          run.out().lines().toList(), contains(containsString("Column '" + left + "' not found")));
    }
  }

  @Test
  void aBaselineAcceptsOldErrorsWhereverTheyMove() throws IOException {
    String baseline = project.resolve("baseline.json").toString();
    write("a.sql", "select was, gone from region");
    assertThat(check("--write-baseline", baseline).err(), containsString("2 errors written to"));
    write("a.sql", "\uFEFF-- moved\r\nselect 1;\r\nselect r_name,  was from region;");
    assertThat(
        check("--baseline", baseline).err(),
        is(
            "2 statements checked: no errors; 1 in the baseline; 1 of the baseline no longer found\n"));
    write("a.sql", "select was from region; select was from nation");
    write("b.sql", "select gone from region");
    Run run = check("--baseline", baseline);
    assertThat(run.err(), containsString(": 2 errors; 1 in the baseline"));
    assertThat(run.status(), is(1));
  }

  /** Users keep these files. This text must never change. */
  @Test
  void readsABaselineOfVersionOne() throws IOException {
    write("sql/a.sql", "select was, was, uper(  r_name) from region");
    Path baseline =
        write(
            "config/baseline.json",
            """
            {"version": 1, "errors": [
              {"file": "../sql/a.sql", "name": "COLUMN_NOT_FOUND", "text": "was", "count": 2},
              {"file": "../sql/a.sql", "name": "FUNCTION_NOT_FOUND", "text": "uper( r_name)", "count": 1}]}
            """);
    assertThat(
        check("--baseline", baseline.toString()).err(), endsWith("no errors; 3 in the baseline\n"));
  }

  @Test
  void aBaselineHoldsNoString() throws IOException {
    write("a.sql", "select connect_as('hunter2')");
    Path baseline = project.resolve("baseline.json");
    check("--write-baseline", baseline.toString()).output();
    assertThat(Files.readString(baseline), not(containsString("hunter2")));
    check("--baseline", baseline.toString()).output();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select 1",
        "",
        "{}",
        "{\"version\": 2, \"errors\": []}",
        "{\"version\": 1, \"errors\": [{}]}"
      })
  void anotherFileIsNeitherReadNorOverwritten(String content) throws IOException {
    write("a.sql", "select 1");
    Path other = write("other.json", content);
    assertThat(check("--baseline", other.toString()).misuse(), containsString("other.json"));
    assertThat(check("--write-baseline", other.toString()).misuse(), containsString("other.json"));
    assertThat(Files.readString(other), is(content));
  }

  @Test
  void saysWhichProfileParsesTheText() {
    assertThat(
        Run.of("check", "select `r_name` from region").out(),
        containsString("help: This statement parses with --profile spark"));
    assertThat(Run.of("check", "select from from").out(), not(containsString("--profile")));
  }

  @Test
  void aModelWithANullNameIsToldSo() throws IOException {
    Path model = write("model.json", "{\"version\": \"1.0\",\n \"schemas\": [{\"name\": null}]}");
    assertThat(
        Run.of("check", "--model", model.toString(), "select 1").misuse(),
        endsWith("model.json:2: \"name\" is null, and needs a value\n"));
  }

  private Run check(String... options) {
    List<String> arguments = new ArrayList<>(List.of("check", "-f", project.toString()));
    arguments.addAll(List.of(options));
    return Run.of(arguments.toArray(String[]::new));
  }

  private Path write(String name, String text) throws IOException {
    Path file = project.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
