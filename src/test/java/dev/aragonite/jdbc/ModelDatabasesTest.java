package dev.aragonite.jdbc;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.base.Throwables;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelDatabasesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{version: '1.0', schemas: [{name: 'x', type: 'jdbc', jdbcUrl: 'jdbc:nosuch:db?password=hunter2'}]}",
        "{version: '1.0', schemas: [{name: 'x', type: 'jdbc', jdbcDriver: 'org.h2.Driver', jdbcUrl: 'jdbc:nosuch:db?password=hunter2'}]}",
        "version: 1.0\nschemas:\n- {name: x, type: jdbc, jdbcUrl: 'jdbc:nosuch:db?password=hunter2'}"
      })
  void aUrlThatNoDriverTakesIsNeitherPrintedNorThrown(String model) {
    Properties properties = new Properties();
    properties.setProperty("model", "inline:" + model);
    PrintStream console = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
    try {
      SQLException error =
          assertThrows(
              SQLException.class, () -> DriverManager.getConnection(Shop.ARAGONITE, properties));
      assertThat(error.getMessage(), containsString("of the kind 'nosuch'"));
      assertThat(
          Throwables.getStackTraceAsString(error) + printed.toString(StandardCharsets.UTF_8),
          not(containsString("hunter2")));
    } finally {
      System.setOut(console);
    }
  }
}
