package dev.aragonite.it.generator;

import com.google.common.base.Throwables;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs generated queries on the database under test and on an oracle, and shrinks what differs. */
final class Comparison {
  /** How the two databases' answers to a query relate. */
  enum Outcome {
    SAME,
    /** The oracle cannot run the query, or is not trusted to, so it proves nothing. */
    NO_ORACLE,
    WRONG_ROWS,
    ERROR
  }

  record Result(Outcome outcome, String detail, int rows) {
    boolean isFailure() {
      return outcome == Outcome.WRONG_ROWS || outcome == Outcome.ERROR;
    }
  }

  /** The counts of a run; {@code compared} leaves out the queries that the oracle refused. */
  record Summary(int compared, int withRows, int refusedByOracle, List<String> failures) {}

  private static final int QUERIES_PER_DATA_SET = 100;
  private static final int TIMEOUT_SECONDS = 30;

  /** Nested joins of equal values can make a billion rows from six. */
  private static final int TOO_MANY_ROWS = 50_000;

  private final Connection subject;
  private final Connection oracle;
  private final Predicate<String> trusted;

  /** Compares only the queries for which the oracle is trusted. */
  Comparison(Connection subject, Connection oracle, Predicate<String> trusted) {
    this.trusted = trusted;
    this.subject = subject;
    this.oracle = oracle;
  }

  /** Compares as many queries as asked for, numbered from the seed; a number is its own seed. */
  Summary run(long seed, int count, int maximumFailures, Consumer<String> log) throws SQLException {
    List<String> failures = new ArrayList<>();
    int compared = 0;
    int withRows = 0;
    int refused = 0;
    for (long number = seed; compared < count && failures.size() < maximumFailures; number++) {
      if (number == seed || number % QUERIES_PER_DATA_SET == 0) {
        load(tables(number));
      }
      Choices choices = choices(number);
      Result result = compare(QueryGenerator.statement(choices));
      if (result.outcome() == Outcome.NO_ORACLE) {
        if (++refused > 20 + 3 * compared) {
          throw new SQLException("The oracle refuses most queries: " + result.detail());
        }
        continue;
      }
      withRows += result.rows() > 0 ? 1 : 0;
      if (result.isFailure()) {
        Query shrunk =
            Shrinker.shrink(choices, query -> compare(query).outcome() == result.outcome());
        failures.add(
            "seed %d: %s%n%s%n%s"
                .formatted(number, result.outcome(), shrunk.sql(), compare(shrunk).detail()));
        log.accept(failures.get(failures.size() - 1));
      }
      if (++compared % 1000 == 0) {
        log.accept("%d queries compared, %d failed".formatted(compared, failures.size()));
      }
    }
    return new Summary(compared, withRows, refused, failures);
  }

  static Choices choices(long number) {
    return new Choices(random(number));
  }

  static Tables tables(long number) {
    return new Tables(random(~(number / QUERIES_PER_DATA_SET)));
  }

  /** Neighbouring seeds would start {@code Random} with nearly the same numbers. */
  private static Random random(long seed) {
    return new Random(new SplittableRandom(seed).nextLong());
  }

  void load(Tables tables) throws SQLException {
    tables.addTo(subject);
    try (Statement statement = oracle.createStatement()) {
      for (String sql : tables.script()) {
        statement.execute(sql);
      }
    }
  }

  Result compare(Query query) {
    if (!trusted.test(query.sql())) {
      return new Result(Outcome.NO_ORACLE, "not trusted", 0);
    }
    List<String> expected;
    try {
      expected = rows(oracle, query);
    } catch (SQLException e) {
      return new Result(Outcome.NO_ORACLE, e.toString(), 0);
    }
    try {
      List<String> actual = rows(subject, query);
      return actual.equals(expected)
          ? new Result(Outcome.SAME, "", expected.size())
          : new Result(
              Outcome.WRONG_ROWS, "expected " + expected + "\n but got " + actual, expected.size());
    } catch (SQLException | RuntimeException | AssertionError | LinkageError e) {
      Throwable cause = Throwables.getRootCause(e);
      List<StackTraceElement> top = Stream.of(cause.getStackTrace()).limit(5).toList();
      return new Result(
          Outcome.ERROR,
          cause.toString().lines().findFirst().orElse("") + " at " + top,
          expected.size());
    }
  }

  private static List<String> rows(Connection connection, Query query) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(TIMEOUT_SECONDS);
      statement.setMaxRows(TOO_MANY_ROWS);
      try (ResultSet results = statement.executeQuery(query.sql())) {
        int width = results.getMetaData().getColumnCount();
        while (results.next()) {
          List<String> row = new ArrayList<>();
          for (int column = 1; column <= width; column++) {
            row.add(text(results.getObject(column)));
          }
          rows.add(row.toString());
        }
      }
    }
    if (rows.size() >= TOO_MANY_ROWS) {
      throw new SQLException("Too many rows to compare");
    }
    if (!query.ordered()) {
      Collections.sort(rows);
    }
    return rows;
  }

  /** The databases agree on the value of a number, not on its type or scale. */
  private static String text(@Nullable Object value) {
    return value instanceof Number number
        ? new BigDecimal(number.toString()).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }
}
