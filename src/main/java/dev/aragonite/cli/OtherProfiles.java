package dev.aragonite.cli;

import dev.aragonite.analysis.Profile;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.jdbc.AragoniteConnection;
import dev.aragonite.jdbc.AragoniteDriver;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells someone whose SQL is of another dialect which profile reads it. */
final class OtherProfiles {
  private OtherProfiles() {}

  /** The error, with other help if it is one of syntax and another profile parses the text. */
  static Diagnostic suggest(Diagnostic error, String sql, Profile current) {
    if (error.errorClass() != ErrorClass.PARSE_ERROR || error.origin().view() != null) {
      return error;
    }
    String options =
        Stream.of(Profile.values())
            .filter(profile -> profile != current)
            .map(profile -> profile.name().toLowerCase(Locale.ROOT))
            .filter(profile -> parses(profile, sql))
            .map(profile -> "--profile " + profile)
            .collect(Collectors.joining(" or "));
    // Advice to quote a keyword would mislead, but not the name of a character that cannot be seen.
    String kept =
        error.help() == null || error.help().contains("keyword") ? "" : ". " + error.help();
    return options.isEmpty()
        ? error
        : error.withHelp("This statement parses with " + options + kept);
  }

  private static boolean parses(String profile, String sql) {
    try (Connection connection =
        DriverManager.getConnection(AragoniteDriver.URL_PREFIX + "profile=" + profile)) {
      connection.unwrap(AragoniteConnection.class).parse(sql);
      return true;
    } catch (SQLException | AnalysisException e) {
      return false;
    }
  }
}
