package dev.aragonite.cli.output;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailuresTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "No driver for jdbc:postgresql://localhost/db?password=hunter2&ssl=true",
        "Bad URL 'jdbc:oracle:thin:scott/hunter2@localhost'",
        "Bad setting PWD = hunter2;",
        "postgres://me:hunter2@localhost/db"
      })
  void neverRepeatsAPassword(String message) {
    String described =
        Failures.describe(new RuntimeException("wrapper", new SQLException(message)));
    assertThat(
        described, allOf(startsWith(message.substring(0, 8)), not(containsString("hunter2"))));
  }
}
