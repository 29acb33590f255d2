package dev.aragonite.it.generator;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.DataContext;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Small random tables with NULLs, duplicate rows and no rows, the same in both databases. */
final class Tables {
  /** The table whose column {@code id} is a key. */
  static final String KEYED = "item";

  record Field(String name, SqlTypeName type, boolean nullable) {
    ValueType valueType() {
      return ValueType.ofColumn(name);
    }

    String definition() {
      String sql = type == SqlTypeName.BIGINT ? "BIGINT" : valueType().sql;
      return name + " " + sql + (nullable ? "" : " NOT NULL");
    }
  }

  record Definition(String name, int size, List<Field> fields) {}

  private static final Field K = new Field("k", SqlTypeName.INTEGER, true);
  private static final Field V = new Field("v", SqlTypeName.INTEGER, true);
  private static final Field S = new Field("s", SqlTypeName.VARCHAR, true);

  static final List<Definition> ALL =
      List.of(
          new Definition("pair", 6, List.of(K, V)),
          new Definition(KEYED, 5, List.of(new Field("id", SqlTypeName.INTEGER, false), K, S)),
          new Definition(
              "sale",
              6,
              List.of(
                  new Field("k", SqlTypeName.INTEGER, false),
                  new Field("w", SqlTypeName.BIGINT, true),
                  new Field("d", SqlTypeName.DECIMAL, true))),
          new Definition(
              "note",
              4,
              List.of(
                  V,
                  S,
                  new Field("f", SqlTypeName.BOOLEAN, true),
                  new Field("due", SqlTypeName.DATE, true))),
          new Definition("vacant", 0, List.of(K, new Field("w", SqlTypeName.INTEGER, false))));

  private final Map<Definition, List<List<@Nullable Object>>> contents = new LinkedHashMap<>();

  Tables(Random random) {
    for (Definition table : ALL) {
      List<List<@Nullable Object>> rows = new ArrayList<>();
      while (rows.size() < table.size()) {
        boolean repeat = !table.name().equals(KEYED) && !rows.isEmpty() && random.nextInt(5) == 0;
        rows.add(repeat ? rows.get(random.nextInt(rows.size())) : row(table, rows.size(), random));
      }
      contents.put(table, rows);
    }
  }

  private static List<@Nullable Object> row(Definition table, int position, Random random) {
    List<@Nullable Object> row = new ArrayList<>();
    for (Field field : table.fields()) {
      int number = field.name().equals("id") ? position : random.nextInt(4);
      row.add(field.nullable() && random.nextInt(4) == 0 ? null : field.valueType().value(number));
    }
    return row;
  }

  /** The statements that make these tables in the oracle. */
  List<String> script() {
    List<String> script = new ArrayList<>();
    contents.forEach(
        (table, rows) -> {
          List<String> fields = table.fields().stream().map(Field::definition).toList();
          script.add("DROP TABLE IF EXISTS " + table.name());
          script.add("CREATE TABLE " + table.name() + " (" + String.join(", ", fields) + ")");
          for (List<@Nullable Object> row : rows) {
            String values =
                IntStream.range(0, row.size())
                    .mapToObj(i -> table.fields().get(i).valueType().literal(row.get(i)))
                    .collect(Collectors.joining(", "));
            script.add("INSERT INTO " + table.name() + " VALUES (" + values + ")");
          }
        });
    return script;
  }

  void addTo(Connection connection) throws SQLException {
    SchemaPlus schema = connection.unwrap(CalciteConnection.class).getRootSchema();
    contents.forEach((table, rows) -> schema.add(table.name(), new ListTable(table, rows)));
  }

  private static final class ListTable extends AbstractTable implements ScannableTable {
    private final List<Field> fields;
    private final List<List<@Nullable Object>> rows;

    ListTable(Definition definition, List<List<@Nullable Object>> rows) {
      this.fields = definition.fields();
      this.rows = rows;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
      RelDataTypeFactory.Builder row = types.builder();
      for (Field field : fields) {
        switch (field.type()) {
          case VARCHAR -> row.add(field.name(), field.type(), 8);
          case DECIMAL -> row.add(field.name(), field.type(), 6, 2);
          default -> row.add(field.name(), field.type());
        }
        row.nullable(field.nullable());
      }
      return row.build();
    }

    @Override
    public Enumerable<@Nullable Object[]> scan(DataContext context) {
      return Linq4j.asEnumerable(rows)
          .select(row -> IntStream.range(0, row.size()).mapToObj(i -> stored(row, i)).toArray());
    }

    private @Nullable Object stored(List<@Nullable Object> row, int index) {
      Object value = row.get(index);
      if (value instanceof LocalDate date) {
        return (int) date.toEpochDay();
      }
      if (value instanceof Integer number && fields.get(index).type() == SqlTypeName.BIGINT) {
        return number.longValue();
      }
      return value;
    }
  }
}
