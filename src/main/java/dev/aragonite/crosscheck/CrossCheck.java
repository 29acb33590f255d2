package dev.aragonite.crosscheck;

import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.calcite.parse.StatementParser;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apiguardian.api.API;

/**
 * Runs statements through Aragonite and through stock Calcite, on the same catalog.
 *
 * <pre>{@code
 * Comparison result = CrossCheck.on(connection, Duration.ofSeconds(10)).execute(sql);
 * }</pre>
 */
@API(status = API.Status.STABLE)
public final class CrossCheck {
  private final CalciteConnection connection;
  private final Duration timeout;

  private CrossCheck(CalciteConnection connection, Duration timeout) {
    this.connection = connection;
    this.timeout = timeout;
  }

  /**
   * A cross-check on the catalog and properties of a {@code jdbc:aragonite:} connection.
   *
   * @param timeout how long each side may take to validate a statement, and again to run it
   */
  public static CrossCheck on(Connection connection, Duration timeout) throws SQLException {
    if (!connection.isWrapperFor(QueryConverter.class)) {
      throw new IllegalArgumentException("The cross-check needs a jdbc:aragonite: connection");
    }
    return new CrossCheck(connection.unwrap(CalciteConnection.class), timeout);
  }

  /** Compares whether each side accepts a statement, and with what row type. Runs nothing. */
  public Comparison validate(String sql) throws SQLException {
    return check(sql, false);
  }

  /** Validates a statement and, if it is a query that both accept, compares the rows. */
  public Comparison execute(String sql) throws SQLException {
    return check(sql, true);
  }

  private Comparison check(String sql, boolean execute) throws SQLException {
    ValidationCheck validation = new ValidationCheck(connection.createPrepareContext(), timeout);
    QueryConverter converter = connection.unwrap(QueryConverter.class);
    SqlNode statement;
    RelDataType rowType;
    try {
      statement = StatementParser.of(connection.config()).parse(sql);
      if (statement.isA(SqlKind.DDL)) {
        return new Comparison(Verdict.UNDECIDED, List.of("Neither side validates DDL"));
      }
      rowType = converter.analyze(ValidationCheck.withoutExplain(statement)).rowType();
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      return validation.compareRefusal(sql, e);
    }
    Comparison types = validation.compare(sql, rowType);
    boolean bothAccept =
        types.verdict() == Verdict.BOTH_ACCEPT || types.verdict() == Verdict.ROW_TYPES_DIFFER;
    if (!execute || !bothAccept || !statement.isA(SqlKind.QUERY)) {
      return types;
    }
    Comparison rows =
        Outcome.compare(
            runWithAragonite(sql),
            new StockExecution(connection, validation.rootSchema(), timeout).run(sql),
            Rows::compare);
    boolean typesSayMore = types.verdict().isDisagreement() && !rows.verdict().isDisagreement();
    return new Comparison(
        typesSayMore ? types.verdict() : rows.verdict(),
        Stream.concat(types.details().stream(), rows.details().stream()).toList());
  }

  private Outcome<Rows> runWithAragonite(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(
          (int) Math.max(1, Math.min(timeout.toSeconds(), Integer.MAX_VALUE / 1000)));
      return Rows.read(statement.executeQuery(sql));
    } catch (SQLTimeoutException e) {
      return Quarantine.timedOut(timeout);
    } catch (SQLException | RuntimeException e) {
      return Outcome.refused(e);
    }
  }
}
