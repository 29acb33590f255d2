package dev.aragonite.jdbc;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.adapter.jdbc.JdbcSchema;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.ColumnStrategy;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql2rel.InitializerContext;
import org.apache.calcite.sql2rel.InitializerExpressionFactory;
import org.apache.calcite.sql2rel.NullInitializerExpressionFactory;

/** Tables to write, in memory and in H2, the same under either driver. */
public final class DmlFixture {
  private DmlFixture() {}

  /**
   * The shop, with writable views and with GEN(A, D default 7, S = A + D stored, V = A * 2
   * virtual).
   */
  static Connection inMemory(String url) throws SQLException {
    Connection connection = Shop.connect(url);
    SchemaPlus shop = Shop.schemaOf(connection);
    shop.add("GEN", new Generated());
    shop.add("TAG", new Tags());
    addView(shop, "NAILS", "select id, price from item where name = 'nail'");
    addView(
        shop,
        "ALL_NAILS",
        "select id as n, name, price, id + 1 as successor from item where name = 'nail'");
    addView(shop, "NAIL_IDS", "select id from nails");
    addView(shop, "TOTALS", "select item_id, sum(quantity) as total from sale group by item_id");
    addView(shop, "DEAR", "select * from item where price > 1");
    return connection;
  }

  private static void addView(SchemaPlus shop, String name, String sql) {
    shop.add(name, ViewTable.viewMacro(shop, sql, List.of("SHOP"), List.of("SHOP", name), null));
  }

  /** A fresh database as the default schema DB; it lives as long as the connection given for it. */
  public static Connection overH2(String url, Connection database) throws SQLException {
    try (Statement statement = database.createStatement()) {
      statement.execute(
          """
          create table item (id int not null, name varchar(20), price decimal(7, 2), added date);
          insert into item values (1, 'nail', 0.10, null), (2, 'saw', 12.50, null), (3, null, null, null);
          create table sale (item_id int not null, quantity int not null);
          insert into sale values (1, 100), (1, 50), (2, 1);
          create table offer (id int not null, price decimal(7, 2));
          insert into offer values (2, 9.99), (4, 1.00);
          """);
    }
    Connection connection = Shop.connect(url);
    SchemaPlus root = connection.unwrap(CalciteConnection.class).getRootSchema();
    root.add(
        "DB",
        JdbcSchema.create(
            root,
            "DB",
            JdbcSchema.dataSource(database.getMetaData().getURL(), null, null, null),
            null,
            "PUBLIC"));
    connection.setSchema("DB");
    return connection;
  }

  public static Connection newDatabase() throws SQLException {
    return DriverManager.getConnection("jdbc:h2:mem:" + UUID.randomUUID());
  }

  /** The update count, and then the rows of a table, sorted. */
  static List<String> outcome(Connection connection, String sql, String table) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      List<String> outcome = new ArrayList<>(List.of("count " + statement.executeUpdate(sql)));
      Shop.rows(connection, "select * from " + table).stream().sorted().forEach(outcome::add);
      return outcome;
    }
  }

  /** A row of a table of objects; generated code needs it to be public. */
  public static final class Tag {
    public final int id;
    public final String label;

    public Tag(int id, String label) {
      this.id = id;
      this.label = label;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Tag tag && id == tag.id && label.equals(tag.label);
    }

    @Override
    public int hashCode() {
      return id;
    }
  }

  private static final class Tags extends Shop.ListTable {
    Tags() {
      super(types -> ((JavaTypeFactory) types).createType(Tag.class));
    }

    @Override
    public java.lang.reflect.Type getElementType() {
      return Tag.class;
    }
  }

  private static final class Generated extends Shop.ListTable {
    Generated() {
      super(
          types ->
              types
                  .builder()
                  .add("A", SqlTypeName.INTEGER)
                  .add("D", SqlTypeName.INTEGER)
                  .add("S", SqlTypeName.INTEGER)
                  .add("V", SqlTypeName.INTEGER)
                  .build());
    }

    @Override
    public <C> C unwrap(Class<C> type) {
      return type == InitializerExpressionFactory.class
          ? type.cast(new Initializers())
          : super.unwrap(type);
    }
  }

  private static final class Initializers extends NullInitializerExpressionFactory {
    @Override
    public ColumnStrategy generationStrategy(RelOptTable table, int column) {
      return List.of(
              ColumnStrategy.NOT_NULLABLE,
              ColumnStrategy.DEFAULT,
              ColumnStrategy.STORED,
              ColumnStrategy.VIRTUAL)
          .get(column);
    }

    @Override
    public RexNode newColumnDefaultValue(
        RelOptTable table, int column, InitializerContext context) {
      RexBuilder rex = context.getRexBuilder();
      return switch (column) {
        case 1 -> rex.makeExactLiteral(BigDecimal.valueOf(7));
        case 2 -> context.convertExpression(context.parseExpression(SqlParser.config(), "a + d"));
        default ->
            rex.makeCall(
                SqlStdOperatorTable.MULTIPLY,
                context.convertExpression(context.parseExpression(SqlParser.config(), "a")),
                rex.makeExactLiteral(BigDecimal.valueOf(2)));
      };
    }
  }
}
