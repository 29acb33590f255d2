package dev.aragonite.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
  @Test
  void reportsEveryMistakeOfAStatement() {
    Run run =
        Run.of(
            "check",
            "select c_nmae, uper(c_phone), c_acctbl + 1 as due from customer order by due");
    assertThat(run.status(), is(1));
    assertThat(
        run.out().toLowerCase(Locale.ROOT),
        allOf(
            containsString("'c_name'"), containsString("'upper'"), containsString("'c_acctbal'")));
    assertThat(run.err(), is("1 statement checked: 3 errors\n"));
  }

  @Test
  void runsNothing() {
    Run run =
        Run.of(
            "check",
            "select 1 / r_regionkey from region; delete from region; explain plan for select 1");
    assertThat(run, is(new Run(0, "", "3 statements checked: no errors\n")));
  }

  @Test
  void placesErrorsInTheirFile(@TempDir Path directory) throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("a.sql"),
            "\uFEFF-- é\r\nselect from;\r\nselect 1;\tselect 'é', nope\r\nfrom region;\r\n");
    Run run = Run.of("check", "--format", "json", "-f", file.toString());
    List<String> places = new ArrayList<>();
    for (String line : run.out().lines().toList()) {
      JsonNode error = new ObjectMapper().readTree(line);
      assertThat(error.get("file").asText(), is(file.toString()));
      places.add(
          error.get("sqlState").asText() + " " + error.get("line") + ":" + error.get("column"));
    }
    assertThat(places, contains("42601 2:8", "42703 3:23"));
    assertThat(run.status(), is(1));
  }

  @Test
  void namesACharacterThatCannotBeSeen() {
    assertThat(Run.of("check", "select\u00A01").out(), containsString("NO-BREAK SPACE"));
  }

  @Test
  void coloursOnlyOnATerminal() {
    assertThat(
        Run.with("", Map.of(), true, "check", "select x").out(),
        allOf(startsWith("\033[1;31merror"), containsString("\033[1;31m^\033[0m")));
    assertThat(
        Run.with("", Map.of("NO_COLOR", "1"), true, "check", "select x").out(),
        startsWith("error"));
    assertThat(Run.of("check", "select x").out(), startsWith("error"));
  }
}
