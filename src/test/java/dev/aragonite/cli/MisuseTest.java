package dev.aragonite.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MisuseTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      qurey                                  => unknown command 'qurey'
      check --formt json                     => unknown option '--formt'
      check --format xml x                   => --format
      check select 1                         => put the SQL in quotes
      check a.sql                            => write -f a.sql
      check -f missing.sql                   => cannot read missing.sql: no such file
      check -f config                        => there is no .sql file in config
      check x -f pom.xml                     => not both
      check ;                                => there is no statement
      check x --model missing.json           => cannot read missing.json
      check x --model pom.xml                => pom.xml:1:
      check x --model a --jdbc b             => only one of
      check x --jdbc jdbc:none:x             => --classpath
      check x --classpath missing.jar        => no such file or directory: missing.jar
      check x -P confrmance=BABEL            => 'conformance'
      check x -P caseSensitive=yes           => takes true, false
      check x -P lex=MYSQ                    => MYSQL
      check x -P fun=postgre                 => postgre
      """)
  void namesTheCause(String commandLine, String cause) {
    assertThat(Run.of(commandLine.split(" ")).misuse(), containsString(cause));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "check x --password hunter2",
        "check x --password=hunter2",
        "check x --jdbc jdbc:none:x?password=hunter2"
      })
  void neverRepeatsAPassword(String commandLine) {
    assertThat(Run.of(commandLine.split(" ")).misuse(), not(containsString("hunter2")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.json", "a.yaml"})
  void brokenModelDoesNotShowItsPassword(String name, @TempDir Path directory) throws IOException {
    Path model =
        Files.writeString(
            directory.resolve(name), "{schemas: [{type: 'jdbc',\n jdbcPassword: hunter2 ]");
    assertThat(
        Run.of("check", "select 1", "--model", model.toString()).misuse(),
        allOf(containsString(name + ":2:"), not(containsString("hunter2"))));
  }

  @Test
  void withoutACommandShowsThem() {
    assertThat(Run.of().misuse(), containsString("crosscheck"));
    assertThat(Run.of("query", "--help").output(), containsString("--schema"));
  }
}
