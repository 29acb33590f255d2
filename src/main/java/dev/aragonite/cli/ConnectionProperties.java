package dev.aragonite.cli;

import static java.util.Objects.requireNonNull;

import dev.aragonite.cli.input.MisuseException;
import dev.aragonite.diagnostic.Suggestions;
import dev.aragonite.jdbc.AragoniteDriver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.calcite.config.CalciteConnectionProperty;

/** Checks {@code -P}'s properties, which a driver would ignore if misspelt, and adds defaults. */
final class ConnectionProperties {
  private static final Map<String, String> NAME_DEFAULTS =
      Map.of("caseSensitive", "false", "unquotedCasing", "UNCHANGED");

  private ConnectionProperties() {}

  static Properties withDefaults(Map<String, String> given) throws SQLException {
    Properties properties = new Properties();
    for (Map.Entry<String, String> property : given.entrySet()) {
      String name = knownName(property.getKey());
      checkValue(name, property.getValue());
      properties.setProperty(name, property.getValue());
    }
    if (properties.containsKey("model")) {
      throw new MisuseException("write --model FILE instead of -P model=FILE");
    }
    properties.putIfAbsent("conformance", "LENIENT");
    // A lexical policy has rules of its own for names, and so has a dialect.
    if (!properties.containsKey("lex")
        && properties.getProperty("profile", "calcite").equalsIgnoreCase("calcite")) {
      NAME_DEFAULTS.forEach(properties::putIfAbsent);
    }
    return properties;
  }

  private static String knownName(String key) throws SQLException {
    List<String> names = new ArrayList<>();
    Stream.of(CalciteConnectionProperty.values())
        .forEach(property -> names.add(property.camelName()));
    Stream.of(new AragoniteDriver().getPropertyInfo(AragoniteDriver.URL_PREFIX, null))
        .forEach(property -> names.add(property.name));
    for (String name : names) {
      if (name.equalsIgnoreCase(key)) {
        return name;
      }
    }
    String suggestion = Suggestions.didYouMean(key, names);
    throw new MisuseException(
        "-P: no property '" + key + "'" + (suggestion == null ? "" : ". " + suggestion));
  }

  /** Calcite reads any misspelt boolean as false, and an enum only once it is needed. */
  private static void checkValue(String name, String value) {
    for (CalciteConnectionProperty property : CalciteConnectionProperty.values()) {
      List<String> allowed = property.camelName().equals(name) ? choices(property) : List.of();
      if (!allowed.isEmpty() && allowed.stream().noneMatch(value::equalsIgnoreCase)) {
        throw new MisuseException(
            "-P " + name + " takes " + String.join(", ", allowed) + ", not '" + value + "'");
      }
    }
  }

  private static List<String> choices(CalciteConnectionProperty property) {
    return switch (property.type()) {
      case BOOLEAN -> List.of("true", "false");
      case ENUM ->
          Stream.of(requireNonNull(property.valueClass()).getEnumConstants())
              .map(Object::toString)
              .toList();
      default -> List.of();
    };
  }
}
