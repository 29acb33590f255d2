package dev.aragonite.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The 22 TPC-H queries that the generator's jar carries, as single standard statements. */
public final class TpchQueries {
  private static final Pattern VIEW = Pattern.compile("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);");

  private TpchQueries() {}

  public static IntStream numbers() {
    return IntStream.rangeClosed(1, 22);
  }

  /** Presto's spellings become the standard's, and query 15's view becomes a CTE. */
  public static String sql(int number) {
    String text =
        resource(number + ".sql")
            .replaceFirst("--.*\n", "")
            .replaceAll("\\bvalue\\b", "total_value")
            .replaceAll("date\\(('.*?')\\)", "DATE $1")
            .replaceAll("decimal '(.*?)'", "$1")
            .replace("substr(", "substring(");
    return VIEW.matcher(text).replaceFirst("WITH $1 AS ($2)").replace(";", "").strip();
  }

  private static String resource(String name) {
    try (InputStream in =
        TpchQueries.class.getResourceAsStream("/io/trino/tpch/queries/q" + name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
