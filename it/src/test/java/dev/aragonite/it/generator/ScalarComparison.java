package dev.aragonite.it.generator;

import com.google.common.collect.Lists;
import dev.aragonite.it.generator.ScalarGenerator.Scalar;
import dev.aragonite.jdbc.Shop;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.util.Holder;
import org.jspecify.annotations.Nullable;

/**
 * Computes generated expressions and changes on a table of edge values, here and in PostgreSQL.
 * Many expressions share a statement, which is split only if it fails.
 */
final class ScalarComparison {
  private static final int ROWS = 12;
  private static final String FAILS = "\1fails";
  private static final String NO_ORACLE = "\1no oracle";

  /** {@code probe} gives an expression's value on each row, or one of the two marks above. */
  private static final String FUNCTIONS =
      """
      CREATE FUNCTION shortest(anyelement) RETURNS numeric LANGUAGE plpgsql AS $$ BEGIN
        IF $1::text ~ 'NaN|Inf' THEN RAISE numeric_value_out_of_range; END IF;
        RETURN $1::text::numeric; END $$;
      CREATE FUNCTION months(interval) RETURNS numeric
        RETURN extract(year FROM $1) * 12 + extract(month FROM $1);
      CREATE FUNCTION shown(anyelement) RETURNS text LANGUAGE plpgsql AS $$ BEGIN
        IF pg_typeof($1)::text ~ '^(date|timestamp)' AND $1::text !~ '^\\d{4}-[^B]*$' THEN
          RAISE datetime_field_overflow; END IF;
        RETURN CASE WHEN pg_typeof($1)::text ~ '\\[]' THEN to_jsonb($1)::text
          WHEN pg_typeof($1)::text = 'character' THEN nullif(concat($1), '') ELSE $1::text END; END $$;
      CREATE FUNCTION probe(call text, operands text) RETURNS SETOF text LANGUAGE plpgsql AS $$
      DECLARE value text; each int; BEGIN
        FOR each IN SELECT id FROM edge ORDER BY id LOOP
          BEGIN
            value := chr(1) || 'no oracle';
            EXECUTE format('SELECT %s FROM edge WHERE id = %s', operands, each);
            value := chr(1) || 'fails';
            EXECUTE format('SELECT shown(x) FROM (SELECT id, %s x FROM edge) t WHERE id = %s', call, each)
              INTO value;
          EXCEPTION WHEN data_exception THEN NULL; END;
          RETURN NEXT value;
        END LOOP; END $$
      """;

  /** An expression and PostgreSQL's value for each row. */
  private record Case(Scalar scalar, List<@Nullable String> expected) {
    List<Integer> rows(Predicate<@Nullable String> test) {
      return IntStream.range(0, ROWS).filter(row -> test.test(expected.get(row))).boxed().toList();
    }
  }

  final List<String> failures = new ArrayList<>();
  int values;
  int errors;

  private final Connection subject;
  private final Connection oracle;
  private final Shop.ListTable table;

  ScalarComparison(Connection subject, Connection oracle) throws SQLException {
    this.subject = subject;
    this.oracle = oracle;
    List<String> definitions = new ArrayList<>(List.of("id INTEGER"));
    List<String> nulls = new ArrayList<>(List.of("0 AS id"));
    for (ScalarType type : ScalarType.ALL.values()) {
      for (int i = 0; i < 2; i++) {
        definitions.add(type.column(i) + " " + type.sql());
        nulls.add(type.cast("NULL") + " AS " + type.column(i));
      }
    }
    update(oracle, "CREATE TABLE edge (" + String.join(", ", definitions) + ");" + FUNCTIONS);
    Holder<RelDataType> rowType = Holder.empty();
    try (Hook.Closeable hook =
        Hook.CONVERTED.addThread((Consumer<RelNode>) plan -> rowType.set(plan.getRowType()))) {
      subject.prepareStatement("SELECT " + String.join(", ", nulls)).close();
    }
    table = new Shop.ListTable(types -> types.copyType(rowType.get()));
    subject.unwrap(CalciteConnection.class).getRootSchema().add("edge", table);
  }

  /** Fills the table anew. */
  void load(Choices choices) throws SQLException {
    for (int row = 0; row < ROWS; row++) {
      StringBuilder values = new StringBuilder("INSERT INTO edge VALUES (" + row);
      for (ScalarType type : ScalarType.ALL.values()) {
        values.append(", ").append(type.value(choices)).append(", ").append(type.value(choices));
      }
      for (Connection connection : List.of(subject, oracle)) {
        if (row == 0) {
          update(connection, "DELETE FROM edge");
        }
        update(connection, values + ")");
      }
    }
  }

  void compare(List<Scalar> scalars) throws SQLException {
    List<Case> cases = new ArrayList<>();
    for (Scalar scalar : scalars) {
      Case probed = probe(scalar);
      cases.add(probed);
      List<Integer> failing = probed.rows(FAILS::equals);
      if (!failing.isEmpty()) {
        requireError(probed, failing.get(errors++ % failing.size()));
      }
    }
    compareValues(cases);
  }

  private Case probe(Scalar scalar) throws SQLException {
    try (PreparedStatement probe = oracle.prepareStatement("SELECT probe(?, ?)")) {
      probe.setString(1, scalar.shown(scalar.theirs()));
      probe.setString(
          2,
          scalar.operands().stream()
              .map(operand -> "shown(" + operand + ")")
              .collect(Collectors.joining(", ")));
      List<@Nullable String> expected = new ArrayList<>();
      for (ResultSet rows = probe.executeQuery(); rows.next(); ) {
        expected.add(rows.getString(1));
      }
      if (scalar.call().difference().equals("floating point")) {
        Collections.replaceAll(expected, FAILS, NO_ORACLE);
      }
      return new Case(scalar, expected);
    } catch (SQLException e) {
      Case unknown = new Case(scalar, Collections.nCopies(ROWS, NO_ORACLE));
      fail(unknown, -1, "PostgreSQL: " + e.getMessage().lines().findFirst().orElse(""));
      return unknown;
    }
  }

  private static boolean isValue(@Nullable String expected) {
    return !FAILS.equals(expected) && !NO_ORACLE.equals(expected);
  }

  private void requireError(Case failing, int row) {
    Scalar scalar = failing.scalar;
    String sql = "SELECT " + scalar.shown(scalar.ours()) + " FROM edge WHERE id = " + row;
    try {
      fail(failing, row, "no error, but " + rows(sql, scalar.parameters()));
    } catch (SQLException e) {
      if (!isAboutData(e)) {
        fail(failing, row, e.getSQLState() + " " + e.getMessage());
      }
    }
  }

  private static boolean isAboutData(SQLException error) {
    return String.valueOf(error.getSQLState()).startsWith("22");
  }

  private void compareValues(List<Case> cases) {
    List<String> columns = new ArrayList<>();
    List<String> parameters = new ArrayList<>();
    for (Case each : cases) {
      columns.add(guarded(each, each.scalar.shown(each.scalar.ours())));
      parameters.addAll(each.scalar.parameters());
    }
    List<List<@Nullable String>> rows;
    try {
      rows = rows("SELECT " + String.join(", ", columns) + " FROM edge ORDER BY id", parameters);
    } catch (SQLException e) {
      if (cases.size() > 1) {
        Lists.partition(cases, (cases.size() + 3) / 4).forEach(this::compareValues);
      } else if (!cases.get(0).scalar.call().difference().equals("fixed ranges")
          || !"22003".equals(e.getSQLState())) {
        fail(cases.get(0), -1, e.getSQLState() + " " + e.getMessage());
      }
      return;
    }
    for (int column = 0; column < cases.size(); column++) {
      Case each = cases.get(column);
      for (int row : each.rows(ScalarComparison::isValue)) {
        values++;
        String actual = rows.get(row).get(column);
        if (!ScalarValues.same(each.scalar.result(), each.expected.get(row), actual)) {
          fail(each, row, "expected " + each.expected.get(row) + " but got " + actual);
          break;
        }
      }
    }
  }

  /** The expression on the rows for which PostgreSQL has a value. */
  private static String guarded(Case each, String sql) {
    List<Integer> rows = each.rows(ScalarComparison::isValue);
    return rows.size() == ROWS ? sql : "CASE WHEN " + among(rows) + " THEN " + sql + " END";
  }

  private static String among(List<Integer> rows) {
    return rows.stream().map(row -> ", " + row).collect(Collectors.joining("", "id IN (-1", ")"));
  }

  /** Runs an UPDATE, a DELETE or an INSERT on both sides, and compares the column that it wrote. */
  void compareChange(Choices choices) throws SQLException {
    ScalarType type = choices.among(ScalarType.named("any"));
    Scalar value = ScalarGenerator.of(type, choices, 1);
    Scalar test = ScalarGenerator.of(ScalarType.ALL.get("bool"), choices, 0);
    List<Integer> rows = new ArrayList<>(probe(value).rows(ScalarComparison::isValue));
    rows.retainAll(probe(test).rows(ScalarComparison::isValue));
    String where = " WHERE CASE WHEN " + among(rows) + " THEN %2$s END";
    String column = type.column(0);
    String change =
        choices.among(
            "UPDATE edge SET " + column + " = %1$s" + where,
            "INSERT INTO edge (id, " + column + ") SELECT id + 100, %1$s FROM edge" + where,
            "DELETE FROM edge" + where);
    List<String> parameters =
        new ArrayList<>(change.contains("%1$s") ? value.parameters() : List.of());
    parameters.addAll(test.parameters());
    String ours = change.formatted(value.ours(), test.ours());
    String stored = type.shown(column);
    List<Object[]> before = table.getModifiableCollection().stream().map(Object[]::clone).toList();
    oracle.setAutoCommit(false);
    try (PreparedStatement statement = prepare(ours, parameters);
        Statement reader = oracle.createStatement()) {
      // PostgreSQL computes a constant that fails even if no row needs it.
      if (!rows.isEmpty()) {
        boolean same =
            update(oracle, change.formatted(value.theirs(), test.theirs()))
                == statement.executeUpdate();
        ResultSet expected =
            reader.executeQuery("SELECT shown(" + stored + ") FROM edge ORDER BY id");
        for (List<@Nullable String> row :
            rows("SELECT " + stored + " FROM edge ORDER BY id", List.of())) {
          same &=
              expected.next() && ScalarValues.same(type.name(), expected.getString(1), row.get(0));
        }
        if (!same || expected.next()) {
          failures.add(ours + " " + parameters + "\n  leaves another table");
        }
      }
    } catch (SQLException e) {
      failures.add(ours + " " + parameters + "\n  " + e.getMessage());
    } finally {
      oracle.rollback();
      oracle.setAutoCommit(true);
      table.getModifiableCollection().clear();
      table.getModifiableCollection().addAll(before);
    }
  }

  private void fail(Case failed, int row, String how) {
    Scalar scalar = failed.scalar;
    List<String> columns =
        Pattern.compile("\\b[a-z]+_[01]\\b")
            .matcher(scalar.ours())
            .results()
            .map(MatchResult::group)
            .distinct()
            .toList();
    String inputs = "";
    try {
      if (row >= 0 && !columns.isEmpty()) {
        String texts = columns.stream().map(c -> c + "::text").collect(Collectors.joining(", "));
        try (Statement statement = oracle.createStatement();
            ResultSet found =
                statement.executeQuery(
                    "SELECT to_json(ARRAY[" + texts + "]) FROM edge WHERE id = " + row)) {
          inputs = found.next() ? " on " + found.getString(1) : "";
        }
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    failures.add(
        "%s%n  %s %s%s%n  %s"
            .formatted(scalar.call().ours(), scalar.ours(), scalar.parameters(), inputs, how));
  }

  private List<List<@Nullable String>> rows(String sql, List<String> parameters)
      throws SQLException {
    try (PreparedStatement statement = prepare(sql, parameters);
        ResultSet results = statement.executeQuery()) {
      List<List<@Nullable String>> rows = new ArrayList<>();
      while (results.next()) {
        List<@Nullable String> row = new ArrayList<>();
        for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
          row.add(ScalarValues.text(results, i));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  /** Each parameter is the Java object that PostgreSQL's driver gives for its value. */
  private PreparedStatement prepare(String sql, List<String> parameters) throws SQLException {
    PreparedStatement statement = subject.prepareStatement(sql);
    if (!parameters.isEmpty()) {
      try (Statement reader = oracle.createStatement();
          ResultSet row = reader.executeQuery("SELECT " + String.join(", ", parameters))) {
        row.next();
        for (int i = 1; i <= parameters.size(); i++) {
          statement.setObject(i, ScalarValues.object(row, i));
        }
      }
    }
    return statement;
  }

  private static int update(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return statement.executeUpdate(sql);
    }
  }
}
