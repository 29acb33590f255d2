package dev.aragonite.cli.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import dev.aragonite.cli.input.MisuseException;
import dev.aragonite.database.catalog.Column;
import dev.aragonite.database.catalog.DescribedTable;
import dev.aragonite.database.catalog.Metadata;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.DataContext;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * A table of a schema file. Its rows are copied out of H2, so that queries have Calcite's meaning
 * and all of its functions, which they would lose by being pushed down.
 */
final class LoadedTable extends DescribedTable implements ScannableTable {
  private static final int MAX_DECIMAL_PRECISION =
      RelDataTypeSystem.DEFAULT.getMaxPrecision(SqlTypeName.DECIMAL);

  /** The size that H2 reports for a NUMERIC declared without one. */
  private static final int UNCONSTRAINED_SIZE = 100_000;

  private final Connection database;
  private final String qualifiedName;
  private final Supplier<List<Column>> columns;
  private final Supplier<List<@Nullable Object[]>> rows =
      Suppliers.memoize(() -> query(this::readRows));

  private interface Reader<T> {
    T read(Statement statement) throws SQLException;
  }

  LoadedTable(Connection database, String schema, String name) {
    this.database = database;
    this.qualifiedName = quote(schema) + "." + quote(name);
    this.columns =
        Suppliers.memoize(() -> query(statement -> readColumns(statement, schema, name)));
  }

  static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  String quotedColumnNames() {
    return columns().stream().map(column -> quote(column.name())).collect(Collectors.joining(", "));
  }

  @Override
  public List<Column> columns() {
    return columns.get();
  }

  @Override
  public Enumerable<@Nullable Object[]> scan(DataContext context) {
    return Linq4j.asEnumerable(rows.get());
  }

  private <T> T query(Reader<T> reader) {
    try (Statement statement = database.createStatement()) {
      return reader.read(statement);
    } catch (SQLException e) {
      throw new IllegalStateException("cannot read " + qualifiedName, e);
    }
  }

  private List<Column> readColumns(Statement statement, String schema, String name)
      throws SQLException {
    List<Column> read = new ArrayList<>();
    for (Column column :
        Metadata.columns(
            database, new Metadata.TableName(null, schema, name, Schema.TableType.TABLE))) {
      read.add(
          column.type() == SqlTypeName.DECIMAL && column.size() >= UNCONSTRAINED_SIZE
              ? fitToValues(column, statement)
              : simplify(column));
    }
    return read;
  }

  /** The DECIMAL that holds every value of the column exactly, or DOUBLE if there is none. */
  private Column fitToValues(Column column, Statement statement) throws SQLException {
    int scale = 0;
    int wholeDigits = 0;
    try (ResultSet values =
        statement.executeQuery("SELECT " + quote(column.name()) + " FROM " + qualifiedName)) {
      while (values.next()) {
        BigDecimal value = Objects.requireNonNullElse(values.getBigDecimal(1), BigDecimal.ZERO);
        scale = Math.max(scale, value.scale());
        wholeDigits = Math.max(wholeDigits, value.precision() - value.scale());
      }
    }
    return wholeDigits + scale <= MAX_DECIMAL_PRECISION
        ? column.withType(SqlTypeName.DECIMAL, MAX_DECIMAL_PRECISION, scale)
        : column.withType(SqlTypeName.DOUBLE, 0, 0);
  }

  /** What Calcite has no plain type for, such as a UUID, an enum or an interval, becomes text. */
  private static Column simplify(Column column) {
    return switch (column.type()) {
      case ANY, UUID -> column.withType(SqlTypeName.VARCHAR, 0, 0);
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          column.withType(SqlTypeName.TIMESTAMP, 0, column.scale());
      default -> column;
    };
  }

  private List<@Nullable Object[]> readRows(Statement statement) throws SQLException {
    List<Column> layout = columns();

    List<@Nullable Object[]> read = new ArrayList<>();
    try (ResultSet result =
        statement.executeQuery("SELECT " + quotedColumnNames() + " FROM " + qualifiedName)) {
      while (result.next()) {
        @Nullable Object[] row = new Object[layout.size()];
        for (int i = 0; i < row.length; i++) {
          row[i] = result.getObject(i + 1) == null ? null : value(result, i + 1, layout.get(i));
        }
        read.add(row);
      }
    }
    return read;
  }

  /** H2 takes PostgreSQL's binary literal, {@code '\xC0DE'}, for the bytes of that text. */
  private static ByteString binary(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    return text.matches("\\\\x(\\p{XDigit}{2})*+")
        ? ByteString.of(text.substring(2), 16)
        : new ByteString(bytes);
  }

  /** H2 takes PostgreSQL's array literal, {@code '{a,b}'}, for an array of one string. */
  private static List<Object> elements(Object[] array) {
    if (array.length == 1
        && array[0] instanceof String text
        && text.startsWith("{")
        && text.endsWith("}")) {
      if (text.length() > 2) {
        throw new MisuseException(
            "write the array '" + text + "' in the schema file as ARRAY[...]");
      }
      return List.of();
    }
    return Arrays.asList(array);
  }

  /** A value as Calcite's runtime holds it. */
  private static Object value(ResultSet result, int index, Column column) throws SQLException {
    return switch (column.type()) {
      case VARCHAR, CHAR -> result.getString(index);
      case SMALLINT -> result.getShort(index);
      case DOUBLE -> result.getDouble(index);
      case DECIMAL -> result.getBigDecimal(index).setScale(column.scale(), RoundingMode.HALF_UP);
      case BINARY, VARBINARY -> binary(result.getBytes(index));
      case DATE -> (int) result.getObject(index, LocalDate.class).toEpochDay();
      case TIME -> result.getObject(index, LocalTime.class).get(ChronoField.MILLI_OF_DAY);
      case TIMESTAMP -> result.getObject(index, Instant.class).toEpochMilli();
      case ARRAY -> elements((Object[]) result.getArray(index).getArray());
      default -> result.getObject(index);
    };
  }
}
