package dev.aragonite.it.generator;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.util.Util;

/** A type of generated scalar expressions, with its edge values as SQL that both databases read. */
record ScalarType(String name, String sql, List<String> values) {
  static final Map<String, ScalarType> ALL = new LinkedHashMap<>();
  private static final Map<String, List<String>> GROUPS = new HashMap<>();

  static {
    for (String line : lines("scalar-types.txt")) {
      List<String> fields = fields(line);
      if (line.isBlank() || line.startsWith("#")) {
        continue;
      } else if (fields.size() > 1) {
        ALL.put(fields.get(0), new ScalarType(fields.get(0), fields.get(1), Util.skip(fields, 2)));
      } else {
        List<String> words = List.of(line.split(" "));
        GROUPS.put(words.get(0), Util.skip(words, 2));
      }
    }
  }

  static List<String> lines(String resource) {
    try {
      return Resources.readLines(ScalarType.class.getResource(resource), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<String> fields(String line) {
    return List.of(line.split(" ; "));
  }

  /** The types of a group, or the one type of that name. */
  static List<ScalarType> named(String name) {
    return GROUPS.getOrDefault(name, List.of(name)).stream()
        .map(member -> Objects.requireNonNull(ALL.get(member), member))
        .toList();
  }

  String column(int number) {
    return name + "_" + number;
  }

  String cast(String value) {
    return "CAST(" + value + " AS " + sql + ")";
  }

  /** One of the values, or NULL. */
  String value(Choices choices) {
    return cast(choices.percent(10) ? "NULL" : choices.among(values));
  }

  /** An expression of the type in a form that both drivers can read. */
  String shown(String expression) {
    if (sql.startsWith("INTERVAL")) {
      return "TIMESTAMP '5000-01-01 00:00:00.001' + " + expression;
    }
    return sql.equals("UUID") ? "CAST(" + expression + " AS VARCHAR)" : expression;
  }
}
