package dev.aragonite.dsl;

import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Lists;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.jdbc.Shop;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;

/** Datasets for tests: the shop's tables, and records with nested values. */
final class Datasets {
  record Address(String city, Integer zip) {}

  record Person(
      int id,
      String name,
      Integer boss,
      Address home,
      List<Address> visited,
      Map<String, Long> scores,
      List<String> tags) {}

  record Click(String page, LocalDateTime at) {}

  static final List<Person> PEOPLE =
      List.of(
          new Person(
              1,
              "Ann",
              null,
              new Address("Oslo", 150),
              List.of(new Address("Rome", null), new Address("東京", 100)),
              Map.of("go", 3L),
              List.of("a", "b")),
          new Person(2, "Bob", 1, null, List.of(), Map.of(), List.of()),
          new Person(3, "Zoë 李", 1, new Address(null, null), null, null, null));

  private Datasets() {}

  static Connection connect() throws SQLException {
    return Shop.connect(Shop.ARAGONITE + "profile=spark");
  }

  static List<String> rows(Dataset<?> dataset) {
    return dataset.toDF().collect().stream().map(Row::toString).sorted().toList();
  }

  static List<String> ordered(Dataset<?> dataset) {
    return dataset.toDF().collect().stream().map(Row::toString).toList();
  }

  static List<ErrorClass> errors(Runnable action) {
    return Lists.transform(
        assertThrows(AnalysisException.class, action::run).diagnostics(), Diagnostic::errorClass);
  }
}
