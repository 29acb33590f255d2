package dev.aragonite.jdbc;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import org.apache.calcite.adapter.java.AbstractQueryableTable;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.QueryProvider;
import org.apache.calcite.linq4j.Queryable;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableModify;
import org.apache.calcite.rel.logical.LogicalTableModify;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelProtoDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.ModifiableTable;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.sql.type.SqlTypeName;

/** A small schema, the same under either driver, and ways to read results as text. */
public final class Shop {
  public static final String ARAGONITE = "jdbc:aragonite:";

  /** Calcite's types in place of the driver's own; more properties may follow. */
  public static final String STOCK_TYPES =
      "typeSystem=org.apache.calcite.rel.type.RelDataTypeSystem#DEFAULT;";

  public static final String CALCITE = "jdbc:calcite:";

  private Shop() {}

  /** Connects with SHOP as the default schema. */
  public static Connection connect(String url) throws SQLException {
    Connection connection = DriverManager.getConnection(url);
    addTo(connection.unwrap(CalciteConnection.class).getRootSchema());
    connection.setSchema("SHOP");
    return connection;
  }

  /** Adds ITEM(ID, NAME, PRICE), SALE(ITEM_ID, QUANTITY) and the view CHEAP. */
  public static SchemaPlus addTo(SchemaPlus root) {
    SchemaPlus shop = root.add("SHOP", new AbstractSchema());
    shop.add(
        "ITEM",
        new ListTable(
            types ->
                types
                    .builder()
                    .add("ID", SqlTypeName.INTEGER)
                    .add("NAME", SqlTypeName.VARCHAR, 20)
                    .nullable(true)
                    .add("PRICE", SqlTypeName.DECIMAL, 7, 2)
                    .nullable(true)
                    .build(),
            new Object[] {1, "nail", new BigDecimal("0.10")},
            new Object[] {2, "saw", new BigDecimal("12.50")},
            new Object[] {3, null, null}));
    shop.add(
        "SALE",
        new ListTable(
            types ->
                types
                    .builder()
                    .add("ITEM_ID", SqlTypeName.INTEGER)
                    .add("QUANTITY", SqlTypeName.INTEGER)
                    .build(),
            new Object[] {1, 100},
            new Object[] {1, 50},
            new Object[] {2, 1}));
    addView(shop, "CHEAP", "select id, name from item where price < 1");
    return shop;
  }

  public static SchemaPlus schemaOf(Connection connection) throws SQLException {
    return connection.unwrap(CalciteConnection.class).getRootSchema().subSchemas().get("SHOP");
  }

  public static void addView(SchemaPlus shop, String name, String sql) {
    shop.add(name, ViewTable.viewMacro(shop, sql, List.of("SHOP"), List.of("SHOP", name), false));
  }

  public static List<String> rows(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return rows(statement.executeQuery(sql));
    }
  }

  /** Each row's values, joined by commas. */
  public static List<String> rows(ResultSet results) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (results) {
      while (results.next()) {
        StringJoiner row = new StringJoiner(",");
        for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
          row.add(results.getString(i));
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }

  /** A modifiable table in memory. */
  public static class ListTable extends AbstractQueryableTable implements ModifiableTable {
    private final RelProtoDataType rowType;
    private final List<Object[]> rows;

    public ListTable(RelProtoDataType rowType, Object[]... rows) {
      super(Object[].class);
      this.rowType = rowType;
      this.rows = new ArrayList<>(List.of(rows));
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
      return rowType.apply(types);
    }

    @Override
    @SuppressWarnings("unchecked")
    public <T> Queryable<T> asQueryable(QueryProvider provider, SchemaPlus schema, String name) {
      return (Queryable<T>) Linq4j.asEnumerable(new ArrayList<>(rows)).asQueryable();
    }

    @Override
    public Collection<Object[]> getModifiableCollection() {
      return rows;
    }

    @Override
    public TableModify toModificationRel(
        RelOptCluster cluster,
        RelOptTable table,
        Prepare.CatalogReader catalog,
        RelNode input,
        TableModify.Operation operation,
        List<String> updatedColumns,
        List<RexNode> values,
        boolean flattened) {
      return LogicalTableModify.create(
          table, catalog, input, operation, updatedColumns, values, flattened);
    }
  }
}
